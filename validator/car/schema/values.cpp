#include "car/schema/values.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "car/model/object_types.hpp"
#include "core/suggest.hpp"
#include "ini/formats/number.hpp"

namespace scrutineer::schema {
namespace {

using Type = KeySchema::Type;

bool is_in_range(const KeySchema& row, double number) {
  return !(row.nonzero && number == 0) && (!row.above || number > *row.above) &&
         (!row.below || number < *row.below) && (!row.min || number >= *row.min) &&
         (!row.max || number <= *row.max);
}

double ratio_of(double a, double b) { return std::max(std::abs(a / b), std::abs(b / a)); }

/// The number's own characters.
std::string_view digits_of(std::string_view text, const formats::LeadingNumber& number) {
  return trim(text.substr(0, text.size() - number.rest.size()));
}

/// As in 082.
bool has_leading_zero(std::string_view digits) {
  if (digits.starts_with('-')) digits.remove_prefix(1);
  return digits.size() > 1 && digits.front() == '0' && std::all_of(digits.begin(), digits.end(), is_digit);
}

}  // namespace

Values::Values(const BoundScript& script, const Schemas& schemas, Ledger& ledger)
    : script_(script), schemas_(schemas), ledger_(ledger) {
  for (const BoundSection& section : script.sections) {
    if (!section.schema->twins) continue;
    most_typical_.resize(script.schema->scale_count);
    for (const BoundKey& bound : script.keys_of(section)) {
      const Scale* scale = bound.schema->scale_of(bound.key->name());
      if (scale == nullptr || scale->typical == 0 || bound.schema->type != Type::number) continue;
      const double number = bound.key->number().value_or(0);
      auto& [key, best] = most_typical_[scale->index];
      if (number == 0 || !scale->is_usual(number)) continue;
      if (key == nullptr || ratio_of(number, scale->typical) < ratio_of(best, scale->typical)) {
        key = bound.key;
        best = number;
      }
    }
  }
}

void Values::check(const BoundKey& bound) {
  const KeySchema& row = *bound.schema;
  if (row.is_number()) {
    check_number(bound);
  } else if (row.is_vector()) {
    check_vector(bound);
  } else if (!row.one_of.empty()) {
    check_choice(bound, bound.key->value());
  } else if (row.inline_lut && formats::is_inline_table(bound.key->value())) {
    submit_if_read(bound, *row.inline_lut, {});
  }
}

void Values::check_order(const BoundKey& bound) {
  const KeySchema& row = *bound.schema;
  const model::Key* other = bound.key->section->find(row.not_above);
  const double limit = other == nullptr ? 0 : other->number().value_or(0);
  // 0 is how such a pair is switched off.
  if (limit == 0 || bound.key->number().value_or(limit) <= limit || !is_read(bound)) return;
  const expr::Value key = expr::object(bound.key);
  submit({*row.crossed,
          key,
          {.effect = row.effect_of_crossing, .row = &row, .bound = other},
          {key, expr::object(other)}},
         ledger_);
}

bool Values::is_read(const BoundKey& bound) {
  return holds(bound.schema->when, *bound.key->section, bound.key, ledger_.context);
}

bool Values::submit_if_read(const BoundKey& bound, const Verdict& verdict, Mismatch found,
                            std::vector<Edit> edits) {
  if (!is_read(bound)) return false;
  const expr::Value key = expr::object(bound.key);
  found.effect = bound.schema->effect;
  found.row = bound.schema;
  return submit({verdict, key, std::move(found), {key}, std::move(edits)}, ledger_);
}

void Values::check_number(const BoundKey& bound) {
  const KeySchema& row = *bound.schema;
  const std::string_view value = bound.key->value();
  const std::optional<formats::LeadingNumber> written = formats::leading_number(value);
  const std::optional<formats::LeadingNumber> read =
      row.type == Type::integer ? formats::leading_integer(value) : written;
  if (!written || !read) {
    submit_if_read(bound, *row.unparsed, {});
    return;
  }
  const Part part{written->value, digits_of(value, *written)};
  // A dropped fraction is ordinary, but an exponent changes the whole number.
  const std::string_view rest =
      std::trunc(written->value) == std::trunc(read->value) ? written->rest : read->rest;
  if ((!trim(rest).empty() || has_leading_zero(part.text)) &&
      submit_if_read(bound, *row.cut_number, {.rest = rest, .read = read->value}))
    return;
  if (!row.one_of.empty()) return check_choice(bound, format_number(read->value));
  if (row.invalid && !is_in_range(row, read->value)) {
    Mismatch found{.read = read->value};
    std::vector<Edit> edits = measure(bound, {&part, 1}, found);
    if (submit_if_read(bound, *row.invalid, std::move(found), std::move(edits))) return;
  }
  check_range(bound, {&part, 1});
}

void Values::check_vector(const BoundKey& bound) {
  constexpr size_t usual_parts = 3;
  const KeySchema& row = *bound.schema;
  const size_t most_read = row.type == Type::vector4 ? 4 : usual_parts;
  std::array<Part, 4> parts;
  Mismatch found;
  for (std::string_view rest = bound.key->value(); !rest.empty();) {
    const std::string_view piece = rest.substr(0, rest.find(','));
    rest.remove_prefix(std::min(rest.size(), piece.size() + 1));
    // The game drops empty parts.
    if (piece.empty() || ++found.parts > most_read) continue;
    if (const std::optional<formats::LeadingNumber> number = formats::leading_number(piece)) {
      parts.at(found.parts - 1) = {number->value, digits_of(piece, *number)};
    } else if (!found.bad_part) {
      found.bad_part = found.parts;
    }
  }
  const bool is_plain = !found.bad_part && found.parts >= usual_parts && found.parts <= most_read;
  if (!is_plain && (submit_if_read(bound, *row.unparsed, found) || found.bad_part)) return;
  const std::span<const Part> read = std::span(parts).first(std::min(found.parts, most_read));
  if (row.nonzero &&
      std::all_of(read.begin(), read.end(), [](const Part& part) { return part.number == 0; })) {
    submit_if_read(bound, *row.invalid, {.read = 0});
  } else {
    check_range(bound, read);
  }
}

void Values::check_choice(const BoundKey& bound, std::string_view value) {
  const KeySchema& row = *bound.schema;
  if (std::any_of(row.one_of.begin(), row.one_of.end(),
                  [value](const std::string& allowed) { return like(value, allowed); }))
    return;
  const std::vector<std::string_view> names(row.one_of.begin(), row.one_of.end());
  Mismatch found;
  std::vector<Edit> edits;
  if (const std::optional<Nearest> meant = row.is_number() ? std::nullopt : nearest(value, names)) {
    found.hint = expr::Hint{.sentence = std::string(trim(did_you_mean(value, names)))};
    if (meant->sole) edits.push_back(edit_of(*script_.script, value, row.one_of[meant->index]));
  }
  submit_if_read(bound, *row.invalid, std::move(found), std::move(edits));
}

const model::Key* Values::distant_twin(const BoundKey& bound, const Scale& scale, double number) const {
  // Whether the difference is enough is for the checks to say; this only spares them the ordinary ones.
  constexpr double least_ratio = 10;
  if (most_typical_.empty() || number == 0 || !bound.twinned) return nullptr;
  const auto& [twin, its_number] = most_typical_[scale.index];
  return twin != nullptr && ratio_of(number, its_number) >= least_ratio && !scale.spans_zero() ? twin
                                                                                               : nullptr;
}

std::vector<Edit> Values::measure(const BoundKey& bound, std::span<const Part> parts, Mismatch& found) const {
  const KeySchema& row = *bound.schema;
  const Scale* scale = row.scale_of(bound.key->name());
  if (scale == nullptr) return {};
  const auto distance = [&](const Part& part) {
    return std::pair(!scale->is_possible(part.number),
                     part.number == 0 ? 0 : distance_of(part.number, *scale).factor);
  };
  const Part& worst = *std::max_element(
      parts.begin(), parts.end(), [&](const Part& a, const Part& b) { return distance(a) < distance(b); });
  if (worst.number == 0) return {};
  Outlier& outlier = found.outlier.emplace(Outlier{.scale = scale,
                                                   .number = worst.number,
                                                   .distance = distance_of(worst.number, *scale),
                                                   .twin = distant_twin(bound, *scale, worst.number)});
  const double aim = outlier.twin != nullptr ? std::abs(most_typical_[scale->index].second) : scale->typical;
  const std::optional<Correction> meant = likeliest_slip(worst.number, *scale, row.unit, aim, schemas_.slips);
  if (!meant) return {};
  outlier.slip = meant->slip;

  // One wrong part is a slip in that part; several are a vector in the wrong unit.
  const bool whole = std::count_if(parts.begin(), parts.end(), [&](const Part& part) {
                       return !scale->is_possible(part.number) || !scale->is_usual(part.number);
                     }) > 1;
  std::vector<Edit> edits;
  std::vector<std::string> texts;
  for (const Part& part : parts) {
    texts.emplace_back(part.text);
    if (!whole && &part != &worst) continue;
    const double number = part.number * meant->factor;
    if (!scale->is_possible(number)) return {};
    texts.back() = plain_number(row.type == Type::integer ? std::round(number) : number);
    edits.push_back(edit_of(*script_.script, part.text, texts.back()));
  }
  outlier.meant = join(texts, ",");
  return edits;
}

void Values::check_range(const BoundKey& bound, std::span<const Part> parts) {
  const KeySchema& row = *bound.schema;
  const Scale* scale = row.scale_of(bound.key->name());
  if (scale == nullptr || std::all_of(parts.begin(), parts.end(), [&](const Part& part) {
        return scale->is_possible(part.number) && scale->is_usual(part.number) &&
               distant_twin(bound, *scale, part.number) == nullptr;
      }))
    return;
  if (!holds(row.range_when, *bound.key->section, bound.key, ledger_.context)) return;
  Mismatch found{.row = &row, .unused = !is_read(bound)};
  const std::vector<Edit> edits = measure(bound, parts, found);
  const expr::Value key = expr::object(bound.key);
  if (!submit({*row.implausible, key, found, {key}, edits}, ledger_))
    submit({*row.unusual, key, found, {key}, edits}, ledger_);
}

}  // namespace scrutineer::schema
