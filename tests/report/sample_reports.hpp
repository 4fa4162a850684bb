#pragma once

#include <string>
#include <string_view>

#include "core/portrait.hpp"
#include "report/formats.hpp"

namespace scrutineer::testing {

/// Markup, workflow commands, a terminal escape and bytes that are not UTF-8.
inline const std::string awkward =
    "::error::<img src=x>\n::stop::##[group]\x1B[2J\xFF\x01]]>\"&|`*a*[b](http://c.example) @d %0A";

inline const RuleInfo mass_rule{.id = "physics/light",
                                .level = Level::error,
                                .title = "The car is too light",
                                .why = "It flies.",
                                .remedy = "Add\n  ballast."};
inline const RuleInfo needle_rule{.id = "needles/outside", .title = "A needle is outside the cockpit"};
inline const RuleInfo bare_rule{.id = "league/bare", .level = Level::note};
inline const RuleInfo awkward_rule{awkward, Level::error, awkward, awkward, awkward, awkward};

inline Finding finding_at(const RuleInfo& rule, Location location, std::string message = "Wrong.") {
  static int serial = 0;
  return {.rule = &rule,
          .level = rule.level,
          .message = std::move(message),
          .location = std::move(location),
          .fingerprint = std::to_string(++serial)};
}

inline Report report_of(std::vector<Finding> findings) {
  return {.targets = {{.kind = "car",
                       .name = "kart",
                       .path = "cars/kart",
                       .anchor = "cars/kart/data/car.ini",
                       .findings = std::move(findings)}}};
}

/// An error on a line, with a fix; a warning on a node; a note in data.acd; a rule not checked.
Report typical_report();

/// Every string that comes from a user is `awkward`.
Report awkward_report();

inline std::string written(std::string_view format, const Report& report, const report::Style& style = {}) {
  return report::find_format(format)->write(report, style);
}

}  // namespace scrutineer::testing
