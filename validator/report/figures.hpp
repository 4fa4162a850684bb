#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/portrait.hpp"

// The charts and tables of the HTML pages. Labels are raw text, and results are HTML.
namespace scrutineer::report {

struct Axis {
  double low = 0;
  double high = 0;
  std::vector<Portrait::Tick> ticks;

  double percent(double value) const;
};

/// With ticks at round numbers.
Axis axis_over(double low, double high);

struct Series {
  std::string_view css_class;
  std::string label;  ///< Empty to leave it out of the legend.
  Portrait::Line line;
};

std::string chart(std::string_view label, const Axis& x, const Axis& y, std::span<const Series> all);
std::string legend_key(std::string_view css_class, std::string_view label);
/// The figures that can be had.
std::string spec_list(std::span<const Spec> specs);

// Each is empty when the portrait has nothing for it.
std::string spec_figure(const Portrait& portrait);
std::string budget_figure(const Portrait& portrait);
std::string power_figure(const Portrait& portrait);
std::string speed_figure(const Portrait& portrait);
std::string lap_figure(const Portrait& portrait);

}  // namespace scrutineer::report
