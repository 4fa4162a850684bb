#include <algorithm>
#include <cmath>
#include <map>

#include "car/schema/loading.hpp"
#include "core/format.hpp"
#include "engine/loader.hpp"

namespace scrutineer::schema {
namespace {

Interval interval_of(const Toml& pair, std::string_view name) {
  if (pair.kind == Toml::Kind::table) {
    pair.allow_only({"from"});
    return {pair.required("from").number(), HUGE_VAL};
  }
  const std::span<const Toml> ends = pair.items();
  if (ends.size() != 2 || !(ends[0].number() <= ends[1].number()))
    pair.fail(formatted("{} must be [lowest, highest].", name));
  return {ends[0].number(), ends[1].number()};
}

/// One pair, or a list of pairs.
std::vector<Interval> intervals_of(const Toml& given) {
  if (given.children().empty() || given.children()[0].kind != Toml::Kind::array)
    return {interval_of(given, given.key)};
  std::vector<Interval> intervals;
  for (const Toml& pair : given.children()) intervals.push_back(interval_of(pair, given.key));
  return intervals;
}

/// Without a median, the middle of the last part will do.
void set_usual(const Toml& table, const Toml& usual, Scale& scale) {
  scale.usual = intervals_of(usual);
  const Interval last = scale.usual.back();
  const double middle = (std::abs(last.low) + std::abs(last.high)) / 2;
  scale.typical = std::abs(number_of(table.find("typical")).value_or(std::isfinite(middle) ? middle : 0));
}

}  // namespace

std::optional<Scale> load_scale(const Toml& row) {
  const Toml* possible = row.find("possible");
  const Toml* usual = row.find("usual");
  if (possible == nullptr && usual == nullptr) return std::nullopt;
  Scale scale{.either_sign = flag_of(row.find("either_sign"))};
  if (possible != nullptr) scale.possible = interval_of(*possible, possible->key);
  if (usual != nullptr) set_usual(row, *usual, scale);
  return scale;
}

Slip load_slip(const Toml& table) {
  table.allow_only({"says", "units", "keys", "factors"});
  Slip slip{.says = std::string(table.required("says").text()),
            .units = texts_of(table.find("units")),
            .keys = texts_of(table.find("keys"))};
  for (const Toml& factor : table.required("factors").items()) {
    if (!std::isnormal(factor.number())) factor.fail("a factor must be a number other than 0.");
    slip.factors.push_back(factor.number());
  }
  return slip;
}

void load_usual(const Toml& table, engine::Compiled& compiled, Schemas& schemas) {
  std::multimap<std::string_view, Scale*> scales;
  for (FileSchema& file : schemas.files) {
    if (file.family != table.key) continue;
    for (KeySchema& row : file.keys) {
      for (Scale& scale : row.scales) scales.emplace(scale.name, &scale);
    }
  }
  for (const Toml& entry : table.table()) {
    entry.allow_only({"range", "typical", "cars"});
    const auto [first, last] = scales.equal_range(entry.key);
    // The built-in table is generated, and may be older than the rows.
    if (first == last && !engine::is_built_in(entry, compiled)) {
      engine::remark_on(
          entry, formatted("no row of {} has a range for {}, so this has no effect.", table.key, entry.key),
          compiled);
    }
    for (auto named = first; named != last; ++named) {
      Scale& scale = *named->second;
      if (scale.usual.empty()) {
        set_usual(entry, entry.required("range"), scale);
        scale.cars = number_of(entry.find("cars")).value_or(0);
      } else if (!engine::is_built_in(entry, compiled)) {
        engine::remark_on(entry,
                          formatted("{} has a usual range already, so this has no effect. The parameter "
                                    "meant_ranges widens one.",
                                    entry.key),
                          compiled);
      }
    }
  }
}

}  // namespace scrutineer::schema
