#include <algorithm>

#include "car/editing/answers.hpp"
#include "car/editing/cursor.hpp"
#include "car/editing/row_text.hpp"
#include "car/schema/binder.hpp"
#include "core/format.hpp"
#include "core/path.hpp"

namespace scrutineer::editing {
namespace {

using model::Key;
using schema::KeySchema;

std::string paragraphs(std::vector<std::string> parts) {
  std::erase(parts, "");
  return join(parts, "\n\n");
}

bool is_table_name(std::string_view name) {
  return file_extension(name) == "lut" || file_extension(name) == "rto";
}

std::string summary_of(const model::Curve* curve) {
  if (curve == nullptr) return "";
  const std::string name = curve->is_inline ? "The LUT" : code(curve->name());
  std::vector<double> xs;
  std::vector<double> ys;
  for (const model::Row& row : curve->rows) {
    if (curve->is_ratios ? row.cut_off || !row.read.y : !row.used) continue;
    xs.push_back(row.read.x ? row.read.x->value : 0);
    ys.push_back(row.read.y->value);
  }
  if (ys.empty()) return name + " has no row that the game reads.";
  const auto range_of = [](const std::vector<double>& numbers) {
    return formatted("from {} to {}", format_number(std::ranges::min(numbers)),
                     format_number(std::ranges::max(numbers)));
  };
  if (curve->is_ratios) return formatted("{} has {}, {}.", name, counted(ys.size(), "ratio"), range_of(ys));
  const auto peak = std::ranges::max_element(ys);
  return formatted("{} has {}: inputs {}, and values {}. Its peak is **{}** at {}.", name,
                   counted(ys.size(), "point"), range_of(xs), range_of(ys), format_number(*peak),
                   format_number(xs[peak - ys.begin()]));
}

/// Empty where the game throws.
std::optional<std::string> as_read(std::string_view value, const KeySchema& row) {
  if (row.is_number()) {
    const auto read =
        row.type == KeySchema::Type::integer ? formats::leading_integer : formats::leading_number;
    const std::optional<formats::LeadingNumber> number =
        value.empty() ? formats::LeadingNumber() : read(value);
    if (!number) return std::nullopt;
    return format_number(number->value == 0 ? row.default_value.value_or(0) : number->value);
  }
  if (!row.is_vector()) return std::string(value);
  std::vector<std::string> parts;
  for (const std::string_view piece : split(value, ',')) {
    if (piece.empty() || parts.size() == (row.type == KeySchema::Type::vector4 ? 4U : 3U)) continue;
    const std::optional<formats::LeadingNumber> number = formats::leading_number(piece);
    if (!number) return std::nullopt;
    parts.push_back(format_number(number->value));
  }
  return join(parts, ", ");
}

/// Empty where the game does read the section.
std::string why_unread(const Cursor& cursor, const model::Section& section) {
  if (section.lost) return "it stops reading the file further up";
  if (!section.plain_header)
    return formatted("it takes the brackets on line {} for the start of another section",
                     section.line->number);
  if (section.replaced_by != nullptr)
    return formatted("the section of the same name on line {} replaces this one",
                     section.replaced_by->line->number);
  if (!cursor.binding().by_script.contains(&cursor.script)) return "it does not open this file in this car";
  return cursor.binding().of(section).skipped ? "it does not ask for this section in this car" : "";
}

std::string why_unread(const Cursor& cursor, const KeySchema& row) {
  const Key& key = *cursor.key;
  if (std::string reason = why_unread(cursor, *key.section); !reason.empty()) return reason;
  if (key.lost) return "it stops reading the file, or starts another section, before the value ends";
  if (const double version = cursor.binding().by_script.at(&cursor.script)->version;
      !row.is_in_version(version))
    return formatted("it does so only {}, and the file has {}", versions_of(row), format_number(version));
  return schema::holds(row.when, *key.section, &key, cursor.opened.ledger.context)
             ? ""
             : "this car makes no use of it";
}

/// Where there is a data.acd, the game does not look at data/.
std::string packed_reading(const Cursor& cursor, const KeySchema& row, const Key& loose) {
  if (!cursor.script.file.in_data() || !cursor.car.archive_differs()) return "";
  model::Car packed(cursor.car.folder, model::Car::Data::packed);
  packed.extended_physics = cursor.car.extended_physics;
  const Key* key = packed.key(cursor.script.file.name(), loose.section->name(), loose.name());
  if (key != nullptr && as_read(key->value(), row) == as_read(loose.value(), row)) return "";
  return formatted(
      " Until data.acd is packed again, it reads {} from there.",
      code(key == nullptr ? "" : as_read(key->value(), row).value_or(std::string(key->value()))));
}

std::string reading_of(const Cursor& cursor, const KeySchema& row) {
  if (row.type == KeySchema::Type::unread) return "";
  if (const std::string reason = why_unread(cursor, row); !reason.empty())
    return formatted("The game does not read this line: {}.", reason);
  const Key& winner = *cursor.key->winner;
  const std::string from = cursor.key->live() ? "" : formatted(", from line {}", winner.line->number);
  const std::optional<std::string> read = as_read(winner.value(), row);
  return (read ? formatted("The game reads {}{}.", code(*read), from)
               : formatted("The game cannot read a number in {}{}.", code(winner.value()), from)) +
         packed_reading(cursor, row, winner);
}

std::string facts_of(const Cursor& cursor, const KeySchema& row) {
  std::vector<std::string> lines;
  std::vector<std::string> value{as_markdown(type_of(row, schemas_of(*cursor.opened.ledger.policy.rules()))),
                                 limits_of(row)};
  std::erase(value, "");
  if (!value.empty()) lines.push_back("- Value: " + join(value, ", "));
  if (!row.unit.empty()) lines.push_back("- Unit: " + as_markdown(row.unit));
  const schema::Scale* scale = row.scale_of(cursor.key->name());
  if (const std::string usual = usual_range_of(scale); !usual.empty()) {
    lines.push_back("- Usual range: " + usual);
    if (scale->cars > 0)
      lines.back() += formatted(", in {} stock and raced cars", format_number(scale->cars));
  }
  return join(lines, "\n");
}

std::string explain_key(const Cursor& cursor) {
  const Key& key = *cursor.key;
  const KeySchema* row = cursor.row();
  const bool names_table =
      is_table_name(key.value()) || (row != nullptr && row->type == KeySchema::Type::table);
  const std::string table = names_table ? summary_of(cursor.car.curve(key).value) : "";
  if (row == nullptr) {
    const std::string_view meant = cursor.binding().of(key).meant;
    return paragraphs({meant.empty() ? ""
                                     : formatted("The game does not know {}. Did you mean {}?",
                                                 code(key.name()), code(meant)),
                       table});
  }
  return paragraphs({formatted("**{}** {}", code(key.name()), as_markdown(meaning_of(*row))),
                     facts_of(cursor, *row), cursor.is_patch() ? "" : reading_of(cursor, *row), table});
}

std::string explain_section(const Cursor& cursor) {
  const std::vector<const schema::SectionSchema*> described = cursor.section_schemas();
  if (described.empty() || !cursor.is_closed) return "";
  std::vector<std::string> keys;
  for (const schema::SectionSchema* section : described) {
    for (const auto& [name, row] : section->rows) {
      if (row->type != KeySchema::Type::unread) keys.push_back(code(name));
    }
  }
  const std::string reason = why_unread(cursor, *cursor.section);
  const schema::SectionSchema& first = *described.front();
  return paragraphs({keys.empty() ? "The game reads no key of this section." : "Keys: " + join(keys, ", "),
                     first.missing && !first.effect.empty() ? "Without it: " + as_markdown(first.effect) : "",
                     reason.empty() ? "" : formatted("The game does not read it: {}.", reason)});
}

/// The first that the line gives rise to, where a template makes several.
const csp::Key* expansion_of(const Cursor& cursor) {
  for (size_t i = 0; cursor.config != nullptr && i < cursor.config->expansion.sections.size(); ++i) {
    for (const auto& [name, made] : cursor.config->expansion.sections[i].keys) {
      if (made.origin.text.data() == cursor.key->name().data()) return &made;
    }
  }
  return nullptr;
}

std::string explain_patch_key(const Cursor& cursor) {
  const std::string_view noun = cursor.noun();
  std::vector<std::string> parts{explain_key(cursor)};
  if (!noun.empty()) {
    parts.push_back(formatted("**{}** names: {}.", code(cursor.key->name()),
                              noun == "hidden" ? "mesh or node to hide" : replace_all(noun, "-", " ")));
  }
  if (const csp::Key* made = expansion_of(cursor)) {
    std::vector<std::string> items;
    for (const csp::Item& item : made->value) items.push_back(item.text);
    parts.push_back(formatted("CSP reads {}.", code(join(items, ", "))));
  }
  return paragraphs(parts);
}

std::string explain_standard(std::string_view name) {
  for (const char* kind : {"template", "mixin"}) {
    const csp::Standard* standard = csp::find_standard(kind, name);
    if (standard != nullptr)
      return formatted("**{}** is a {} that comes with CSP, in {}.", code(name), kind, code(standard->file));
  }
  return "";
}

}  // namespace

Explanation explain(OpenCar& opened, const std::string& path, size_t offset) {
  if (const model::File* file = is_table_name(path) ? file_at(opened.car(), path) : nullptr)
    return {{offset, offset}, summary_of(opened.car().curve(*file, nullptr).value)};
  const std::optional<Cursor> cursor = Cursor::at(opened, path, offset);
  if (!cursor || cursor->in == Cursor::In::comment) return {};
  if (cursor->is_patch()) {
    const std::string_view word = cursor->piece(":, ");
    if (std::string said = explain_standard(word); !said.empty()) return {cursor->stretch_of(word), said};
  }
  const Stretch about = cursor->stretch_of(cursor->piece());
  if (cursor->in == Cursor::In::header) return {about, cursor->is_patch() ? "" : explain_section(*cursor)};
  if (cursor->key == nullptr) return {};
  return {about, cursor->is_patch() ? explain_patch_key(*cursor) : explain_key(*cursor)};
}

}  // namespace scrutineer::editing
