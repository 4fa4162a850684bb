#include "report/figures.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "core/format.hpp"
#include "core/text.hpp"
#include "report/escape.hpp"
#include "report/wording.hpp"

namespace scrutineer::report {
namespace {

using Point = Portrait::Point;
using Line = Portrait::Line;

constexpr double kilowatts_per_bhp = 0.7457;

std::string figure(std::string_view css_class, std::string_view title, std::string_view content) {
  return formatted("<section class=\"{}\"><h3>{}</h3>{}</section>\n", css_class, title, content);
}

std::string peak_of(const Line& power) {
  const Point& peak = *std::ranges::max_element(power, {}, &Point::y);
  const int decimals = peak.y < 1 ? 2 : peak.y < 20 ? 1 : 0;
  return formatted("{0:.{3}f} bhp at {1:.0f} rpm ({2:.{3}f} kW)", peak.y, peak.x, peak.y * kilowatts_per_bhp,
                   decimals);
}

}  // namespace

double Axis::percent(double value) const {
  const double share = (value - low) / (high - low);
  return std::isfinite(share) ? 100 * share : 50;
}

Axis axis_over(double low, double high) {
  constexpr int most_steps = 6;
  const double least = (high - low) / most_steps;
  if (!std::isnormal(least)) return {low, high, {{low, format_number(low)}}};
  const double power = std::pow(10, std::floor(std::log10(least)));
  const double step = power * (least <= power ? 1 : least <= 2 * power ? 2 : least <= 5 * power ? 5 : 10);
  Axis axis{low, high};
  for (int index = 0; index <= most_steps; ++index) {
    const double value = (std::ceil(low / step) + index) * step;
    if (value <= high) axis.ticks.push_back({value, formatted("{:.6g}", value)});
  }
  return axis;
}

// Places are percentages, so the chart takes any width while its text keeps its size.
std::string chart(std::string_view label, const Axis& x, const Axis& y, std::span<const Series> all) {
  std::string html = formatted(R"(<div class="chart"><svg role="img" aria-label="{}">)", html_text(label));
  for (const Portrait::Tick& tick : y.ticks) {
    html += formatted(
        R"(<line x2="100%" y1="{0:.1f}%" y2="{0:.1f}%"/><text class="y" x="-6" y="{0:.1f}%">{1}</text>)",
        100 - y.percent(tick.value), html_text(tick.label));
  }
  for (const Portrait::Tick& tick : x.ticks) {
    html += formatted(
        R"(<line x1="{0:.1f}%" x2="{0:.1f}%" y2="100%"/><text class="x" x="{0:.1f}%" y="100%" dy="16">{1}</text>)",
        x.percent(tick.value), html_text(tick.label));
  }
  html += R"(<svg viewBox="0 0 100 100" preserveAspectRatio="none">)";
  std::string legend;
  for (const Series& series : all) {
    html += formatted(R"(<path class="{}" d=")", series.css_class);
    for (const Point& point : series.line) {
      html += formatted("{}{:.2f} {:.1f}", &point == series.line.data() ? 'M' : ' ', x.percent(point.x),
                        100 - y.percent(point.y));
    }
    html += "\"/>";
    if (!series.label.empty()) legend += legend_key(series.css_class, series.label);
  }
  return html + "</svg></svg></div>" + (legend.empty() ? "" : "<p class=\"legend\">" + legend + "</p>");
}

std::string legend_key(std::string_view css_class, std::string_view label) {
  return formatted(R"(<span class="key {}">{}</span> )", css_class, html_text(label));
}

std::string spec_list(std::span<const Spec> specs) {
  std::string rows;
  for (const Spec& spec : specs) {
    const SpecLabel label = label_of_spec(spec.name);
    const std::string value = shown_value(spec);
    if (!value.empty())
      rows += formatted("<div><dt>{}</dt><dd>{} {}</dd></div>", label.label, html_text(value), label.unit);
  }
  return rows.empty() ? "" : "<dl>" + rows + "</dl>";
}

std::string spec_figure(const Portrait& portrait) {
  const std::string list = spec_list(portrait.specs);
  return list.empty() ? "" : figure("wide", "Figures", list);
}

std::string budget_figure(const Portrait& portrait) {
  if (portrait.measures.empty()) return "";
  std::string rows;
  for (const Portrait::Measure& measure : portrait.measures) {
    std::string bar;
    std::string amount = grouped(measure.amount);
    if (measure.budget) {
      const double full = std::max({measure.amount, *measure.budget, 1.0}) / 100;
      bar = formatted(R"(<div class="bar"><i style="width:{:.1f}%"></i><b style="left:{:.1f}%"></b></div>)",
                      measure.amount / full, std::max(*measure.budget, 0.0) / full);
      amount += " of " + grouped(*measure.budget);
    }
    rows += formatted("<tr{}><th>{}</th><td>{}</td><td>{} {}</td></tr>",
                      measure.budget && measure.amount > *measure.budget ? " class=\"over\"" : "",
                      html_text(measure.label), bar, amount, html_text(measure.unit));
  }
  return figure("budgets", "Budgets", "<table>" + rows + "</table>");
}

std::string power_figure(const Portrait& portrait) {
  std::vector<Series> all;
  Point top;
  const auto add = [&](std::string_view css_class, std::string_view label, const Line& line) {
    if (line.empty()) return;
    all.push_back({css_class, formatted("{}: {}", label, peak_of(line)), line});
    for (const Point& point : line) top = {std::max(top.x, point.x), std::max(top.y, point.y)};
  };
  add("engine", "engine.ini, at the wheels", portrait.engine_power);
  add("unboosted", "without boost", portrait.unboosted_power);
  add("launcher", "launcher", portrait.launcher_power);
  if (top.x < 1 || top.y <= 0) return "";
  constexpr double headroom = 1.08;
  return figure("power", "Power <small>bhp by rpm</small>",
                chart("Power by engine speed", axis_over(0, top.x), axis_over(0, top.y * headroom), all));
}

std::string speed_figure(const Portrait& portrait) {
  if (portrait.speed.size() < 2) return "";
  constexpr double headroom = 1.08;
  const double top = std::ranges::max(portrait.speed, {}, &Point::y).y;
  return figure("power", "Acceleration <small>km/h by seconds</small>",
                chart("Speed by time, flat out from rest", axis_over(0, portrait.speed.back().x),
                      axis_over(0, top * headroom), std::array{Series{"engine", "", portrait.speed}}));
}

std::string lap_figure(const Portrait& portrait) {
  const Portrait::Lap& lap = portrait.lap;
  if (lap.traces.empty()) return "";
  std::string charts;
  for (const Portrait::Trace& trace : lap.traces) {
    charts += formatted("<div class=\"trace\"><h4>{}</h4>{}</div>", html_text(trace.title),
                        chart(trace.title, axis_over(0, lap.length),
                              {trace.ticks.front().value, trace.ticks.back().value, trace.ticks},
                              std::array{Series{"channel", "", trace.line}}));
  }
  return figure("wide lap", html_text(lap.caption),
                charts + "<p class=\"legend\">" + html_text(lap.axis) + "</p>");
}

}  // namespace scrutineer::report
