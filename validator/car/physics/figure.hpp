#pragma once

#include <array>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

#include "car/model/car.hpp"

namespace scrutineer::physics {

inline constexpr double gravity = 9.81;

/// A number, with the keys that it was worked out from. It has no value when an input has none or the
/// result is not finite, so formulas need no checks of their own.
class Figure {
 public:
  Figure() = default;
  Figure(double number);  // NOLINT(google-explicit-constructor): constants take part in formulas.

  static Figure unknown(model::Cause cause);

  const std::optional<double>& value() const { return value_; }
  double value_or(double fallback) const { return value_.value_or(fallback); }
  /// Why an input cannot be seen. Null when it is there, or known not to be.
  model::Cause cause() const { return cause_; }
  const std::vector<const model::Key*>& keys() const { return keys_; }

  /// Another value that rests on the same keys.
  Figure with(std::optional<double> number) const& { return Figure(*this).with(number); }
  Figure with(std::optional<double> number) &&;
  Figure& rest_on(const model::Key* key);
  Figure& rest_on(const Figure& other);

  Figure if_positive() const& { return Figure(*this).if_positive(); }
  Figure if_positive() && { return std::move(*this).with(value_or(0) > 0 ? value_ : std::nullopt); }
  /// For keys in which the game replaces a 0, or nothing, by a value of its own.
  Figure or_default(double fallback) const { return with(value_or(0) != 0 ? value_ : fallback); }

 private:
  std::optional<double> value_;
  model::Cause cause_ = nullptr;
  std::vector<const model::Key*> keys_;
};

Figure operator+(Figure a, const Figure& b);
Figure operator-(Figure a, const Figure& b);
Figure operator*(Figure a, const Figure& b);
Figure operator/(Figure a, const Figure& b);
Figure square_root(const Figure& figure);
Figure size_of(const Figure& figure);

/// One section of a data file, read as the game reads it. Neither needs to exist.
class Values {
 public:
  Values(const model::Car& car, std::string_view file, std::string_view section_name);

  bool exists() const { return section_ != nullptr; }
  const model::Section* section() const { return section_; }
  const model::Key* key(std::string_view name) const;
  std::string_view text(std::string_view name) const;
  Figure number(std::string_view name) const;
  /// Only the leading digits count: 7.2e3 is 7.
  Figure integer(std::string_view name) const;
  /// X, Y and Z. None has a value unless all three are numbers.
  std::array<Figure, 3> vector(std::string_view name) const;

 private:
  Figure blank(const model::Key* source) const;

  const model::Section* section_ = nullptr;
  model::Cause cause_ = nullptr;
};

/// PREFIX0, PREFIX1 and on, up to the first gap, and no more than any real car has.
std::vector<Values> numbered(const model::Car& car, std::string_view file, std::string_view prefix);

}  // namespace scrutineer::physics
