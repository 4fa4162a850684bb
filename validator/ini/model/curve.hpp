#pragma once

#include <optional>
#include <vector>

#include "ini/formats/lut.hpp"
#include "ini/model/script.hpp"

namespace scrutineer::model {

class Curve;

struct Row {
  const Curve* curve = nullptr;
  formats::LutRow read;
  /// The game takes it as a point of the curve.
  bool used = false;
  /// The point before this one.
  const Row* previous = nullptr;
  /// The game throws on it.
  bool crashes = false;
  /// In a list of ratios: at or below the line that ends the list.
  bool cut_off = false;
};

/// A LUT or RTO file, or an inline table.
class Curve {
 public:
  /// `source` holds `text`: the table's own file, or the script for an inline table.
  Curve(const File& source, std::string_view text, const Key* named_by, bool written_inline);
  Curve(const Curve&) = delete;
  Curve& operator=(const Curve&) = delete;

  std::string_view name() const { return is_inline ? key->name() : file.name(); }
  /// Linear in file order and clamped at both ends, as in the game. 0 without points.
  double at(double x) const;

  const File& file;
  /// The first key that names it; null for a file that the game opens by a fixed name.
  const Key* const key;
  const bool is_inline;
  /// Its rows are `label|ratio`, for the setup screen.
  const bool is_ratios;
  std::vector<Row> rows;
  size_t point_count = 0;
  std::string_view unread;
  /// For a list of ratios: the number of the line that ends it; 0 if none does.
  int end_line = 0;
};

}  // namespace scrutineer::model
