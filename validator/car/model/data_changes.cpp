#include "car/model/data_changes.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "asset/pairs.hpp"
#include "core/format.hpp"
#include "core/path.hpp"
#include "core/text.hpp"
#include "core/utf8.hpp"

namespace scrutineer::views {
namespace {

using model::Car;
using model::File;
using model::Key;
using model::Section;
using Text = std::string_view;

/// The number that a piece spells, with at most a comment after it.
std::optional<double> number_in(Text piece) {
  const std::optional<formats::LeadingNumber> number = formats::leading_number(piece);
  const Text rest = number ? trim(number->rest) : "";
  if (!number || !(rest.empty() || rest.starts_with("//") || rest.starts_with(';'))) return std::nullopt;
  return number->value;
}

/// Blanks around a name count, since the game keeps them; around a number they do not.
std::string normal_value(Text value, char separator) {
  std::string normal;
  for (const Text piece : split(value, separator)) {
    const std::optional<double> number = number_in(piece);
    normal += number ? formatted("{}", *number + 0.0) : std::string(piece);
    normal += separator;
  }
  return normal;
}

/// Empty for a row that the game passes over.
std::string normal_row(const model::Row& row) {
  if (row.used) return formatted("{}|{}\n", row.read.x->value + 0.0, row.read.y->value + 0.0);
  // A gear's or a setup step's label, and its value.
  const bool is_labelled = row.read.columns > 1 && !trim(row.read.text).starts_with(';');
  return is_labelled ? normal_value(trim(row.read.text), '|') + "\n" : "";
}

std::string normal_rows(const model::Curve& curve) {
  std::string rows;
  for (const model::Row& row : curve.rows) rows += normal_row(row);
  return rows;
}

/// As written, with commas between them.
std::string rows_only_in(const model::Curve& curve, const model::Curve& other) {
  constexpr size_t most_bytes = 200;
  std::set<std::string> known{""};
  for (const model::Row& row : other.rows) known.insert(normal_row(row));
  std::vector<std::string> rows;
  for (const model::Row& row : curve.rows) {
    if (!known.contains(normal_row(row))) rows.emplace_back(trim(row.read.text));
  }
  return shortened(join(rows, ", "), most_bytes);
}

std::string describe_rows(const model::Curve& before, const model::Curve& after) {
  std::vector<std::string> parts;
  if (const std::string rows = rows_only_in(after, before); !rows.empty()) parts.push_back("gains " + rows);
  if (const std::string rows = rows_only_in(before, after); !rows.empty()) parts.push_back("loses " + rows);
  return parts.empty() ? "has its rows in another order, or repeated" : join(parts, "; ");
}

std::string normal_value(const Car& car, const Key& key) {
  const model::Curve* curve = formats::is_inline_table(key.value()) ? car.curve(key).value : nullptr;
  return curve != nullptr ? normal_rows(*curve) : normal_value(key.value(), ',');
}

CurveChange::Points points_of(const model::Curve* curve) {
  CurveChange::Points points;
  // The first column of a list of gear ratios is a label, such as "10//60".
  if (curve == nullptr || file_extension(curve->file.name()) == "rto") return points;
  for (const model::Row& row : curve->rows) {
    if (row.used) points.push_back({row.read.x->value, row.read.y->value});
  }
  return points;
}

/// Like Curve::at(), by halving, for points in order.
double value_at(const CurveChange::Points& sorted, double x) {
  const auto next = std::ranges::lower_bound(sorted, x, {}, [](const auto& point) { return point[0]; });
  if (next == sorted.begin()) return sorted.front()[1];
  if (next == sorted.end()) return sorted.back()[1];
  const auto& [x0, y0] = next[-1];
  return y0 + (x - x0) / ((*next)[0] - x0) * ((*next)[1] - y0);
}

/// Two lines of straight pieces are furthest apart at a corner of one of them.
std::optional<CurveChange::Largest> largest_change(CurveChange::Points before, CurveChange::Points after) {
  if (before.empty() || after.empty()) return std::nullopt;
  std::optional<CurveChange::Largest> largest;
  for (auto* points : {&before, &after})
    std::ranges::stable_sort(*points, {}, [](const auto& point) { return point[0]; });
  for (const auto* points : {&after, &before}) {
    for (const auto& [x, y] : *points) {
      const CurveChange::Largest here{x, value_at(before, x), value_at(after, x)};
      const double so_far = largest ? std::abs(largest->new_y - largest->old_y) : 0;
      if (std::abs(here.new_y - here.old_y) > so_far) largest = here;
    }
  }
  return largest;
}

bool is_curve(const File& file) {
  return file_extension(file.name()) == "lut" || file_extension(file.name()) == "rto";
}
bool is_ini(const File& file) { return file_extension(file.name()) == "ini"; }

class DataComparer {
 public:
  DataComparer(const Car& old_car, const Car& new_car, Text prefix, CarChanges& changes)
      : old_(old_car), new_(new_car), prefix_(prefix), changes_(changes) {}

  void compare(const Pairs<File>::Pair& pair) {
    const std::string name = formatted("{}{}", prefix_, pair.either().name());
    const auto text = [](const File* file) {
      return file == nullptr ? std::optional<Text>("") : file->text();
    };
    const std::optional<Text> before = text(pair.before);
    const std::optional<Text> after = text(pair.after);
    if (!before || !after) {
      changes_.not_compared.push_back({.file = name, .detail = (before ? pair.after : pair.before)->cause()});
    } else if (is_ini(pair.either())) {
      compare_inis(name, pair);
    } else if (is_curve(pair.either())) {
      compare_curves(name, pair);
    } else if (!pair.has_both() || !model::same_text(*before, *after)) {
      changes_.files.push_back({.file = name, .change = pair.has_both() ? "changed" : pair.arrival()});
    }
  }

 private:
  /// False, with a note of it, when a file that is there could not be parsed.
  bool were_read(const std::string& name, const Pairs<File>::Pair& pair) {
    for (const File* file : {pair.before, pair.after}) {
      if (file == nullptr || file->cause() == nullptr) continue;
      changes_.not_compared.push_back({.file = name, .detail = file->cause()});
      return false;
    }
    return true;
  }

  void compare_inis(const std::string& name, const Pairs<File>::Pair& pair) {
    Pairs<Section> sections;
    for (const bool is_new : {false, true}) {
      const File* file = is_new ? pair.after : pair.before;
      const model::Script* script =
          file == nullptr ? nullptr : (is_new ? new_ : old_).script(*file, model::Script::Dialect::game);
      if (script == nullptr) continue;
      for (const Section& section : script->sections) {
        // Brackets in a comment open a section too, which matters only by the keys that it takes.
        if (section.live() && (section.plain_header || !section.keys.empty()))
          sections.add(is_new, std::string(section.name()), section);
      }
    }
    if (!were_read(name, pair)) return;
    if (!pair.has_both()) changes_.files.push_back({.file = name, .change = pair.arrival()});
    sections.each([&](const Pairs<Section>::Pair& same) { compare_sections(name, same); });
  }

  void compare_sections(const std::string& file, const Pairs<Section>::Pair& sections) {
    Pairs<Key> keys;
    for (const bool is_new : {false, true}) {
      const Section* section = is_new ? sections.after : sections.before;
      if (section == nullptr) continue;
      for (const Key& key : section->keys) {
        if (key.live() && !trim(key.name()).starts_with(';')) keys.add(is_new, std::string(key.name()), key);
      }
    }
    const std::string section(sections.either().name());
    const size_t earlier = changes_.keys.size();
    keys.each([&](const Pairs<Key>::Pair& pair) {
      if (pair.has_both() && normal_value(old_, *pair.before) == normal_value(new_, *pair.after)) return;
      const auto value = [](const Key* key) {
        return key == nullptr ? std::nullopt : std::optional<std::string>(key->value());
      };
      KeyChange change{file, section, std::string(pair.either().name()), value(pair.before),
                       value(pair.after)};
      const std::optional<double> from = number_in(change.old_value.value_or(""));
      const std::optional<double> to = number_in(change.new_value.value_or(""));
      // Of the size, so that more negative camber is more. Across zero it would mean nothing.
      if (from && to && *from != 0 && *to / *from >= 0) change.percent = 100 * (*to - *from) / *from;
      change.follows_section = !sections.has_both();
      changes_.keys.push_back(std::move(change));
    });
    // Some features are switched on by a section's mere presence.
    if (!sections.has_both() && changes_.keys.size() == earlier) {
      KeyChange& change = changes_.keys.emplace_back(KeyChange{file, section});
      (sections.before != nullptr ? change.old_value : change.new_value) = "";
    }
  }

  void compare_curves(const std::string& name, const Pairs<File>::Pair& pair) {
    const model::Curve* before = pair.before == nullptr ? nullptr : old_.curve(*pair.before, nullptr).value;
    const model::Curve* after = pair.after == nullptr ? nullptr : new_.curve(*pair.after, nullptr).value;
    if (!were_read(name, pair) ||
        (before != nullptr && after != nullptr && normal_rows(*before) == normal_rows(*after)))
      return;
    CurveChange change{name, pair.has_both() ? "changed" : pair.arrival(), points_of(before),
                       points_of(after)};
    change.largest = largest_change(change.old_points, change.new_points);
    if (!change.largest && before != nullptr && after != nullptr)
      change.detail = describe_rows(*before, *after);
    changes_.curves.push_back(std::move(change));
  }

  const Car& old_;
  const Car& new_;
  const Text prefix_;
  CarChanges& changes_;
};

}  // namespace

void compare_data(const Car& old_car, const Car& new_car, Text prefix, CarChanges& changes) {
  Pairs<File> files;
  for (const bool is_new : {false, true}) {
    const model::FileIndex& data = (is_new ? new_car : old_car).data;
    for (const File* file : data.all()) files.add(is_new, fold_file_name(file->name()), *file);
  }
  DataComparer comparer(old_car, new_car, prefix, changes);
  files.each([&](const Pairs<File>::Pair& pair) { comparer.compare(pair); });
}

bool has_other_values(const Car& car, const File& before, const File& after) {
  CarChanges changes;
  DataComparer(car, car, "", changes).compare({&before, &after});
  return changes.has_changed_files() || !changes.not_compared.empty();
}

std::vector<uint64_t> data_digests(const Car& car) {
  std::vector<uint64_t> digests;
  for (const File* file : car.data.all())
    digests.push_back(
        stable_hash(fold_file_name(file->name()) + replace_all(file->text().value_or(""), "\r", "")));
  std::ranges::sort(digests);
  return digests;
}

}  // namespace scrutineer::views
