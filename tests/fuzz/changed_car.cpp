#include "fuzz/changed_car.hpp"

#include <set>

#include "core/format.hpp"
#include "core/path.hpp"
#include "core/text.hpp"
#include "support/memory_car.hpp"
#include "workspace/examples/examples.hpp"
#include "workspace/examples/scenario.hpp"

namespace scrutineer::fuzz {
namespace {

using testing::CarFiles;

/// The input's first byte picks the file, in path order.
template <typename Files>
const std::string& picked(const Files& files, std::string_view input) {
  return std::next(files.begin(),
                   input.empty() ? 0 : static_cast<unsigned char>(input.front()) % files.size())
      ->first;
}

std::string rest(std::string_view input) { return std::string(input.substr(input.empty() ? 0 : 1)); }

CarFiles one_file(std::string_view input) { return {{picked(testing::sample_files(), input), rest(input)}}; }

/// Changed bytes nearly always break a binary file, whereas a changed outline gives one that the rules read.
CarFiles one_outline(std::string_view input) {
  return workspace::build_sketch({{picked(testing::sample_sketch(), input), {.text = rest(input)}}},
                                 testing::sample_id);
}

CarFiles sketched_files(std::string_view input) {
  return workspace::build_sketch(sketch::parse_sketch("sketch", input), testing::sample_id);
}

Inputs sample_bytes() {
  Inputs seeds;
  for (const auto& [path, bytes] : testing::sample_files())
    seeds.push_back(static_cast<char>(seeds.size()) + bytes);
  return seeds;
}

Inputs sample_outlines() {
  Inputs seeds;
  char index = 0;
  for (const auto& [path, file] : testing::sample_sketch()) {
    if (file_extension(path).starts_with('k')) seeds.push_back(index + file.text);
    ++index;
  }
  return seeds;
}

/// The files that a rule's failing example changes or adds, as a sketch.
std::string changes_in(const Toml& example) {
  workspace::Scenario scenario;
  if (const Toml* given = example.find("given")) scenario.apply(*given);
  scenario.apply(example.required("fails"));
  std::string text;
  for (const auto& [path, file] : scenario.sketched()) {
    const auto before = testing::sample_sketch().find(path);
    const bool is_changed = before == testing::sample_sketch().end() || before->second.text != file.text;
    // The outline of a data.acd refers to files that are not in this sketch.
    if (is_changed && file.conversions.empty() && file_extension(path) != "acd")
      text += formatted("--- {} ---\n{}\n", path, file.text);
  }
  return text;
}

/// They hold what the sample lacks, such as turbos, COSMIC axles and Lua scripts, each at the edge of a rule.
Inputs failing_examples() {
  constexpr size_t most_bytes = 4096;
  std::set<std::string> seeds;
  const workspace::Examples examples;
  for (const auto& [id, example] : examples.by_id()) {
    if (example.file.starts_with("rules/car/")) seeds.insert(changes_in(example));
  }
  std::erase_if(seeds, [](const std::string& seed) { return seed.empty() || seed.size() > most_bytes; });
  return {seeds.begin(), seeds.end()};
}

}  // namespace

Target changed_cars(void (*use)(const ChangedCar&)) {
  const auto parser = [use](CarFiles (*changes)(std::string_view)) {
    return [use, changes](std::string_view input) {
      CarFiles files = changes(input);
      ChangedCar car{.turn = stable_hash(input)};
      for (const auto& file : files) car.paths.push_back(file.first);
      files.insert(testing::sample_files().begin(), testing::sample_files().end());
      car.place = testing::place_of(std::move(files));
      use(car);
    };
  };
  return {{"a file of a car", parser(one_file), sample_bytes},
          {"an outline in a car", parser(one_outline), sample_outlines},
          {"a sketch over a car", parser(sketched_files), failing_examples}};
}

bool ChangedCar::is_due([[maybe_unused]] size_t step, [[maybe_unused]] size_t steps) const {
#ifdef SCRUTINEER_FUZZING
  return turn % steps == step;
#else
  return true;
#endif
}

}  // namespace scrutineer::fuzz
