#include "car/physics/figure.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <string>

#include "core/text.hpp"
#include "ini/formats/number.hpp"

namespace scrutineer::physics {
namespace {

constexpr size_t most_numbered_sections = 32;

template <typename Operation>
Figure combined(Figure a, const Figure& b, Operation operation) {
  const std::optional<double> result =
      a.value() && b.value() ? std::optional<double>(operation(a.value_or(0), b.value_or(0))) : std::nullopt;
  return std::move(a.rest_on(b)).with(result);
}

std::optional<double> leading_value(std::string_view text) {
  const std::optional<formats::LeadingNumber> number = formats::leading_number(text);
  return number ? std::optional(number->value) : std::nullopt;
}

}  // namespace

Figure::Figure(double number) {
  if (std::isfinite(number)) value_ = number;
}

Figure Figure::unknown(model::Cause cause) {
  Figure figure;
  figure.cause_ = cause;
  return figure;
}

Figure Figure::with(std::optional<double> number) && {
  value_ = number && std::isfinite(*number) && cause_ == nullptr ? number : std::nullopt;
  return std::move(*this);
}

Figure& Figure::rest_on(const model::Key* key) {
  constexpr size_t usual_keys = 8;
  if (key == nullptr || std::ranges::find(keys_, key) != keys_.end()) return *this;
  keys_.reserve(usual_keys);
  keys_.push_back(key);
  return *this;
}

Figure& Figure::rest_on(const Figure& other) {
  for (const model::Key* key : other.keys_) rest_on(key);
  if (cause_ == nullptr) cause_ = other.cause_;
  if (cause_ != nullptr) value_.reset();
  return *this;
}

Figure operator+(Figure a, const Figure& b) { return combined(std::move(a), b, std::plus<>()); }
Figure operator-(Figure a, const Figure& b) { return combined(std::move(a), b, std::minus<>()); }
Figure operator*(Figure a, const Figure& b) { return combined(std::move(a), b, std::multiplies<>()); }

Figure operator/(Figure a, const Figure& b) {
  return combined(std::move(a), b,
                  [](double x, double y) { return y == 0 ? std::nullopt : std::optional(x / y); });
}

Figure square_root(const Figure& figure) { return figure.with(std::sqrt(figure.value_or(NAN))); }
Figure size_of(const Figure& figure) { return figure.with(std::abs(figure.value_or(NAN))); }

Values::Values(const model::Car& car, std::string_view file, std::string_view section_name) {
  const model::Loaded<model::Script> script = car.script(file);
  if (script.value != nullptr) {
    section_ = script.value->find(section_name);
  } else {
    cause_ = script.cause;
  }
}

const model::Key* Values::key(std::string_view name) const {
  return section_ == nullptr ? nullptr : section_->find(name);
}

std::string_view Values::text(std::string_view name) const {
  const model::Key* found = key(name);
  return found == nullptr ? std::string_view() : found->value();
}

Figure Values::blank(const model::Key* source) const {
  return std::move(Figure::unknown(cause_).rest_on(source));
}

Figure Values::number(std::string_view name) const {
  const model::Key* found = key(name);
  return blank(found).with(found == nullptr ? std::nullopt : found->number());
}

Figure Values::integer(std::string_view name) const {
  const model::Key* found = key(name);
  if (found == nullptr || found->value().empty()) return number(name);
  return blank(found).with(leading_value(found->value().substr(0, found->value().find_first_of(".eE"))));
}

std::array<Figure, 3> Values::vector(std::string_view name) const {
  const Figure none = blank(key(name));
  std::vector<std::optional<double>> parts;
  for (const std::string_view part : split(text(name), ',')) {
    if (!part.empty() && parts.size() < 3) parts.push_back(leading_value(part));
  }
  if (parts.size() < 3 || !parts[0] || !parts[1] || !parts[2]) return {none, none, none};
  return {none.with(parts[0]), none.with(parts[1]), none.with(parts[2])};
}

std::vector<Values> numbered(const model::Car& car, std::string_view file, std::string_view prefix) {
  std::vector<Values> sections;
  while (sections.size() < most_numbered_sections) {
    const Values next(car, file, std::string(prefix) + std::to_string(sections.size()));
    if (!next.exists()) break;
    sections.push_back(next);
  }
  return sections;
}

}  // namespace scrutineer::physics
