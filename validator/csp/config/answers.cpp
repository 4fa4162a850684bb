#include "csp/config/answers.hpp"

#include <map>
#include <memory>
#include <utility>

#include "core/path.hpp"
#include "core/text.hpp"
#include "ini/model/script.hpp"

namespace scrutineer::csp {
namespace {

using Texts = std::vector<std::string>;

/// Above every build so far, so that what a config keeps for newer versions is checked.
constexpr const char* newest_build = "99999";

class Answers {
 public:
  Answers(std::string car_id, const model::File& config, FindDataFile find_data_file)
      : car_id_(std::move(car_id)), folder_(parent_path(config.path())), find_(std::move(find_data_file)) {}

  std::optional<Texts> read(std::string_view path) {
    if (path == "csp/version") return Texts{newest_build};
    if (path == "car/id") return Texts{car_id_};
    if (path == "car/skin" && equals_ignoring_case(parent_path(folder_), "skins"))
      return Texts{std::string(file_name(folder_))};
    const std::vector<std::string_view> parts = split(path, '/');
    if (parts.size() != 4 || parts[0] != "data") return std::nullopt;
    const model::Script* ini = read_ini(parts[1]);
    const model::Section* section = ini == nullptr ? nullptr : ini->find(parts[2]);
    const model::Key* key = section == nullptr ? nullptr : section->find(parts[3]);
    if (key == nullptr) return std::nullopt;
    Texts items;
    for (const std::string_view item : split(key->value(), ',')) items.emplace_back(trim(item));
    return items;
  }

 private:
  const model::Script* read_ini(std::string_view name) {
    const model::File* file = find_(name);
    if (file == nullptr) return nullptr;
    const auto [entry, is_new] = inis_.try_emplace(file);
    if (is_new) {
      entry->second =
          file->parse([file](std::string_view text) { return std::make_unique<model::Script>(*file, text); });
    }
    return entry->second.get();
  }

  const std::string car_id_;
  const std::string folder_;
  const FindDataFile find_;
  std::map<const model::File*, std::unique_ptr<model::Script>> inis_;
};

}  // namespace

Reader answers(std::string car_id, const model::File& config, FindDataFile find_data_file) {
  const auto shared = std::make_shared<Answers>(std::move(car_id), config, std::move(find_data_file));
  return [shared](std::string_view path) { return shared->read(path); };
}

}  // namespace scrutineer::csp
