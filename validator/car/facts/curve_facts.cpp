#include <algorithm>
#include <cmath>

#include "car/facts/types.hpp"
#include "core/format.hpp"
#include "core/text.hpp"
#include "core/utf8.hpp"

namespace scrutineer::expr {

using facts::Span;
using model::Curve;
using model::Row;
using Text = std::string_view;

namespace {

std::optional<double> value_of(const std::optional<formats::LeadingNumber>& number) {
  return number ? std::optional(number->value) : std::nullopt;
}

/// What follows a number, short of a comment.
Text rest_of(const std::optional<formats::LeadingNumber>& number) {
  return number ? trim_right(number->rest.substr(0, number->rest.find("//"))) : "";
}

bool is_regular(const Row& row) {
  return row.used && row.read.columns == 2 && (row.curve->is_inline || row.read.parts == 2) &&
         !row.read.fails_packed && rest_of(row.read.x).empty() && rest_of(row.read.y).empty() &&
         (row.previous == nullptr || value_of(row.previous->read.x) <= value_of(row.read.x));
}

std::vector<std::string> number_breaks(const Row& row) {
  std::vector<std::string> breaks;
  // The first column of a list of ratios is a label.
  for (const Text written : {row.curve->is_ratios ? "" : rest_of(row.read.x), rest_of(row.read.y)}) {
    const std::string rest = to_utf8(written);
    const Text more = skip_characters(rest, 1);
    if (!more.empty() && is_digit(more[0])) breaks.push_back(rest.substr(0, rest.size() - more.size()));
  }
  return breaks;
}

/// The point whose number in that column is largest in size.
const Row* peak_of(const Curve& curve, std::optional<formats::LeadingNumber> formats::LutRow::*column) {
  const Row* peak = nullptr;
  double largest = -1;
  for (const Row& row : curve.rows) {
    const double size = std::abs(value_of(row.read.*column).value_or(0));
    if (!row.used || size <= largest) continue;
    peak = &row;
    largest = size;
  }
  return peak;
}

const Row* next_point(const Row& row) {
  const std::span<const Row> below = std::span(row.curve->rows).subspan(&row - row.curve->rows.data() + 1);
  const auto next = std::ranges::find_if(below, &Row::used);
  return next == below.end() ? nullptr : &*next;
}

bool is_spike(const Row& row) {
  constexpr double least_ratio = 3;
  const Row* next = row.used && row.previous != nullptr ? next_point(row) : nullptr;
  if (next == nullptr) return false;
  const double before = value_of(row.previous->read.y).value_or(0);
  const double after = value_of(next->read.y).value_or(0);
  if (before * after <= 0) return false;
  const double y = value_of(row.read.y).value_or(0);
  return std::min(y / before, y / after) >= least_ratio || std::max(y / before, y / after) <= 1 / least_ratio;
}

}  // namespace

template <>
const ObjectType& object_type<Curve>() {
  static const ObjectType type{
      .name = "curve",
      .doc = "A LUT or RTO file, or an inline LUT.",
      .fields =
          {
              field("name", "The file's name, or for an inline LUT the key's.",
                    [](const Curve& curve) { return curve.name(); }),
              field("file", "The file that holds it.", [](const Curve& curve) { return &curve.file; }),
              field("key", "The first key that names it.", [](const Curve& curve) { return curve.key; }),
              field("inline", "It is written in the key's value.",
                    [](const Curve& curve) { return curve.is_inline; }),
              field("ratios", "It is a list of `label|ratio` for the setup screen.",
                    [](const Curve& curve) { return curve.is_ratios; }),
              field("end_line", "For such a list: the number of the first line without a bar, which ends it.",
                    [](const Curve& curve) {
                      return curve.end_line == 0 ? std::nullopt : std::optional(curve.end_line);
                    }),
              field("zeros", "In a file of its own: the first run of four or more zero bytes.",
                    [](const Curve& curve) {
                      const Text run =
                          curve.is_inline ? "" : formats::zero_run(curve.file.text().value_or(""));
                      return run.empty() ? std::nullopt : std::optional(Span{&curve.file, run});
                    }),
              field("rows", "Every line that is not blank.",
                    [](const Curve& curve) { return pointers(curve.rows); }),
              field("points", "The rows that the game uses.",
                    [](const Curve& curve) {
                      return pointers(curve.rows, [](const Row& row) { return row.used; });
                    }),
              field("point_count", "How many those are.",
                    [](const Curve& curve) { return curve.point_count; }),
              field("at", "Its value at x, as the game interpolates it.",
                    [](const Curve& curve, Context& context, double x) {
                      context.spend(curve.rows.size());
                      return curve.at(x);
                    }),
              field("peak", "The point whose y is largest in size.",
                    [](const Curve& curve) { return peak_of(curve, &formats::LutRow::y); }),
              field("reach", "The point whose x is largest in size.",
                    [](const Curve& curve) { return peak_of(curve, &formats::LutRow::x); }),
              field("spikes",
                    "Points whose y is three times that of both neighbours or more, or a third or less.",
                    [](const Curve& curve) { return pointers(curve.rows, is_spike); }),
              field("irregular_rows", "Rows that are not two bare numbers, or whose x falls.",
                    [](const Curve& curve) {
                      return pointers(curve.rows, [](const Row& row) { return !is_regular(row); });
                    }),
              field("unread", "From the byte at which the game stops reading; absent if it reads all.",
                    [](const Curve& curve) {
                      return curve.unread.empty() ? std::nullopt
                                                  : std::optional(Span{&curve.file, curve.unread});
                    }),
          },
      .name_of = hook<Curve>([](const Curve& curve) { return curve.name(); }),
      .locate = hook<Curve>([](const Curve& curve) {
        return curve.is_inline ? curve.file.location(curve.key->value()) : curve.file.location();
      }),
      .identity = hook<Curve>([](const Curve& curve) {
        return curve.is_inline ? formatted("{}/{}", curve.key->section->name(), curve.name())
                               : lower(curve.name());
      }),
      .container = hook<Curve>(
          [](const Curve& curve) { return curve.is_inline ? object(curve.key) : object(&curve.file); }),
      .folds_case = true,
  };
  return type;
}

template <>
const ObjectType& object_type<Row>() {
  static const ObjectType type{
      .name = "row",
      .doc = "A line of a LUT, or a piece of an inline one.",
      .fields =
          {
              field("text", "As it is written.", [](const Row& row) { return row.read.text; }),
              field("span", "The same, as a place.",
                    [](const Row& row) {
                      return Span{&row.curve->file, row.read.text};
                    }),
              field("curve", "Its LUT.", [](const Row& row) { return row.curve; }),
              field("columns", "Pieces between separators.", [](const Row& row) { return row.read.columns; }),
              field("x", "The first column's leading number.",
                    [](const Row& row) { return value_of(row.read.x); }),
              field("y", "The second column's.", [](const Row& row) { return value_of(row.read.y); }),
              field("after_x", "What the game ignores after x.",
                    [](const Row& row) { return rest_of(row.read.x); }),
              field("after_y", "What it ignores after y, comments aside.",
                    [](const Row& row) { return rest_of(row.read.y); }),
              field("number_breaks",
                    "Each character that ends a number although a digit follows it, in UTF-8.",
                    [](const Row& row) { return number_breaks(row); }),
              field("used", "The game takes it as a point.", [](const Row& row) { return row.used; }),
              field("crashes", "The game throws on it.", [](const Row& row) { return row.crashes; }),
              field("crashes_packed", "It would if the LUT were in data.acd.",
                    [](const Row& row) { return row.read.fails_packed && !row.curve->is_ratios; }),
              field("cut_off", "In a list of ratios: it is at or below the line that ends the list.",
                    [](const Row& row) { return row.cut_off; }),
              field("previous", "The point before it.", [](const Row& row) { return row.previous; }),
              field("next", "The point after it.", [](const Row& row) { return next_point(row); }),
              field("above", "The row before it.",
                    [](const Row& row) { return &row == row.curve->rows.data() ? nullptr : &row - 1; }),
          },
      .locate =
          hook<Row>([](const Row& row) { return row.curve->file.location(row.read.text, row.read.line); }),
      .identity = hook<Row>([](const Row& row) { return shortened(row.read.text, 80); }),
      .container = hook<Row>([](const Row& row) { return object(row.curve); }),
      .as_text = "text",
  };
  return type;
}

}  // namespace scrutineer::expr
