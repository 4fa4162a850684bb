#include "car/model/game.hpp"

#include <algorithm>
#include <iterator>

#include "core/format.hpp"
#include "core/path.hpp"
#include "core/text.hpp"
#include "core/utf8.hpp"
#include "csp/language/sources.hpp"

namespace scrutineer::model {
namespace {

constexpr std::string_view cars_folder = "content/cars";

}  // namespace

Game::Game(const CarFolder& car, std::span<const engine::Place> neighbours) {
  const engine::Place& own = car.place;
  // An older copy that is installed must not stand in for a file that the car lacks.
  if (!own.bare) add(join_path(cars_folder, car.id), own.tree, own.path, !car.partial && !car.add_on);
  for (const engine::Place& other : neighbours) {
    if (other.kind == own.kind && !other.bare)
      add(join_path(cars_folder, other.name), other.tree, other.path);
  }
  const std::string_view cars = parent_path(own.path);
  if (own.path != own.disk_path && lower(cars).ends_with(cars_folder))
    add("", own.tree, std::string(parent_path(parent_path(cars))));
  add("", car.game, "");
}

Game::~Game() = default;

void Game::add(std::string_view folder, std::shared_ptr<const io::Tree> tree, std::string top,
               bool is_whole) {
  auto files = std::make_unique<csp::FolderFiles>(*tree, std::move(top));
  layers_.push_back({fold_file_name(folder), std::move(tree), std::move(files), is_whole});
}

std::vector<Game::Candidate> Game::candidates(std::string_view path) const {
  std::vector<Candidate> found;
  const std::optional<std::string> confined = confined_path(path);
  if (!confined) return found;
  const std::string folded = fold_file_name(*confined);
  for (const Layer& layer : layers_) {
    if (!layer.folder.empty() && !folded.starts_with(layer.folder + "/")) continue;
    found.push_back({layer.files.get(), folded.substr(layer.folder.empty() ? 0 : layer.folder.size() + 1)});
    if (layer.is_whole) break;
  }
  return found;
}

const File* Game::file(std::string_view path) const {
  for (const Candidate& candidate : candidates(path)) {
    if (const File* found = candidate.files->find(candidate.path)) return found;
  }
  return nullptr;
}

bool Game::has(std::string_view path) const {
  return std::ranges::any_of(candidates(path),
                             [](const Candidate& candidate) { return candidate.files->has(candidate.path); });
}

std::vector<io::Entry> Game::list(std::string_view folder) const {
  std::vector<io::Entry> entries;
  for (const Candidate& candidate : candidates(folder))
    std::ranges::copy(candidate.files->list(candidate.path), std::back_inserter(entries));
  return entries;
}

Cause Game::lack_of(std::string_view part) const {
  if (layers_.back().files->has(part)) return nullptr;
  return causes_.insert(printable(formatted("a game folder without {}", part))).first->c_str();
}

Cause Game::trouble_with(const File& file) const {
  if (file.cause() == nullptr) return nullptr;
  return causes_.insert(printable(formatted("an unreadable {} in the game folder", file.path())))
      .first->c_str();
}

}  // namespace scrutineer::model
