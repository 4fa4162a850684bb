#include "workspace/examples/examples.hpp"

#include <set>

#include "core/embedded.hpp"
#include "core/format.hpp"
#include "core/path.hpp"
#include "core/suggest.hpp"
#include "core/text.hpp"
#include "core/utf8.hpp"
#include "workspace/catalogue/assets.hpp"
#include "workspace/examples/scenario.hpp"

namespace scrutineer::workspace {
namespace {

/// So 100 is not in "1100", "-100" or "100.5", nor GEAR_1 in "GEAR_10".
bool holds_whole(std::string_view text, std::string_view value) {
  if (value.empty()) return true;
  const auto is_word = [](char c) {
    return is_digit(c) || c == '_' || (to_lower(c) >= 'a' && to_lower(c) <= 'z');
  };
  const auto at = [&](size_t index) { return index < text.size() ? text[index] : ' '; };
  for (size_t start = text.find(value); start != std::string_view::npos;
       start = text.find(value, start + 1)) {
    const size_t end = start + value.size();
    const char before = at(start - 1);
    const bool ends_number =
        is_digit(value.front()) && (before == '.' || (before == '-' && !is_word(at(start - 2))));
    const bool starts_number = is_digit(value.back()) && at(end) == '.' && is_digit(at(end + 1));
    if (!ends_number && !starts_number && !(is_word(value.front()) && is_word(before)) &&
        !(is_word(value.back()) && is_word(at(end))))
      return true;
  }
  return false;
}

}  // namespace

Examples::Examples() {
  for (const EmbeddedFile& file : embedded::packs()) files_.emplace_back(file.path, file.text);
  read();
}

Examples::Examples(const std::vector<engine::PackText>& packs, const Examples& built_in)
    : set_ups_(built_in.set_ups_) {
  for (const engine::PackText& pack : packs) files_.emplace_back(pack.path, pack.text);
  read();
}

void Examples::read() {
  const auto entries = [](const TomlFile& file, std::string_view name) {
    const Toml* table = file.root().find(name);
    return table == nullptr ? std::span<const Toml>() : table->table();
  };
  std::set<std::string_view> own;
  for (const TomlFile& file : files_) {
    for (const Toml& set_up : entries(file, "given")) {
      if (!own.insert(set_up.key).second)
        set_up.fail(formatted("the set-up {} is already defined.", set_up.key));
      set_ups_.insert_or_assign(set_up.key, expanded(set_up));
    }
  }
  for (const TomlFile& file : files_) {
    for (const Toml& example : entries(file, "example")) {
      example.allow_only({"given", "fails", "passes", "also_passes", "level", "at", "on", "values", "says"});
      example.required("fails");
      std::vector<Toml> keys(example.table().begin(), example.table().end());
      for (Toml& key : keys) {
        if (key.key == "given" || key.key == "fails" || key.key == "passes") key = expanded(key);
        if (key.key != "also_passes") continue;
        std::vector<Toml> cases;
        for (const Toml& steps : key.items()) cases.push_back(expanded(steps));
        key = list_of(key, std::move(cases));
      }
      if (!by_id_.emplace(example.key, example.with(lists_.emplace_back(std::move(keys)))).second)
        example.fail(formatted("{} already has examples.", example.key));
    }
  }
}

Toml Examples::list_of(Toml list, std::vector<Toml> items) {
  list.kind = Toml::Kind::array;
  return list.with(lists_.emplace_back(std::move(items)));
}

Toml Examples::expanded(const Toml& steps) {
  // Set-ups that each name the one before twice would fill the memory.
  constexpr size_t most_steps = 200;
  std::vector<Toml> all;
  for (const Toml& step : steps.items()) {
    if (step.kind != Toml::Kind::text) {
      all.push_back(step);
    } else if (const auto named = set_ups_.find(step.text()); named != set_ups_.end()) {
      all.insert(all.end(), named->second.items().begin(), named->second.items().end());
      if (all.size() > most_steps) step.fail(formatted("this makes more than {} steps.", most_steps));
    } else {
      std::vector<std::string_view> names;
      for (const auto& set_up : set_ups_) names.push_back(set_up.first);
      step.fail(printable(formatted("there is no set-up {} under [given].{}", step.text(),
                                    did_you_mean(step.text(), names))));
    }
  }
  return list_of(steps, std::move(all));
}

std::vector<std::string> unmet_expectations(const Toml& example, const Finding& finding) {
  std::vector<std::string> unmet;
  const Location& place = finding.location;
  const std::string_view level = level_name(finding.level);
  if (const std::string_view wanted = example.text_or("level", level); wanted != level)
    unmet.push_back(formatted("The finding's level is {}, not {}.", level, wanted));
  const std::string path = place.inner.empty() ? place.path : join_path(place.path, place.inner);
  if (const Toml* at = example.find("at");
      at != nullptr && !("/" + path).ends_with(formatted("/{}", at->text())))
    unmet.push_back(formatted("The finding is in {}, not in {}.", path, at->text()));
  const std::string_view spot = place.node.empty() ? trim(place.source_line) : file_name(place.node);
  if (const std::string_view on = example.text_or("on"); !holds_whole(spot, on))
    unmet.push_back(formatted("The finding is on \"{}\", not on \"{}\".", spot, on));
  const auto lacks = [&](std::string_view text) {
    unmet.push_back(formatted("The message lacks \"{}\": {}", text, finding.message));
  };
  if (const Toml* values = example.find("values")) {
    for (const Toml& value : values->items()) {
      if (const std::string text = setting_text(value); !holds_whole(finding.message, text)) lacks(text);
    }
  }
  if (finding.message.find(example.text_or("says")) == std::string::npos) lacks(example.text_or("says"));
  for (std::string& sentence : unmet) sentence = printable(sentence);
  return unmet;
}

std::string describe_expected_place(const Toml& example) {
  std::string place;
  if (const Toml* at = example.find("at")) place += formatted(" in {}", at->text());
  if (const Toml* on = example.find("on")) place += formatted(" on `{}`", on->text());
  return place.empty() ? "" : formatted("The finding is{}.\n", printable(place));
}

}  // namespace scrutineer::workspace
