#pragma once

#include <span>
#include <string>

#include "core/report.hpp"

// The sentences that the formats share. All are raw text, for each format to escape.
namespace scrutineer::report {

/// "2 errors, 1 note", or "no findings".
std::string tally(const Totals& sum);

/// "Failed", "Passed", or "Passed as far as checked".
std::string_view verdict(std::span<const TargetReport> targets);

/// "2 errors in 3 cars, of which 1 failed."
std::string outcome(const Report& report);

/// "Not checked: 4 rules, because of a damaged file." Empty when everything was checked.
std::string gaps(std::span<const TargetReport> targets);

/// The verdict, the outcome and the gaps as one line.
std::string summary(const Report& report);

/// "a damaged file: rule/one, rule/two".
std::string list_rules(const NotChecked& group);

/// The message, with its node for viewers that know only files and lines.
std::string placed_message(const Finding& finding);

/// For where the place stands beside it: the message without its closing "(In data.acd: car.ini, line 2.)".
std::string unplaced_message(const Finding& finding);

/// The file and line, or the file and node.
std::string place_of(const Location& location);

/// "scrutineer fix", with the flag that this repair needs.
std::string_view fix_command(const Fix& fix);

/// "125,000", or "12.5" for a small number with a fraction.
std::string grouped(double number);

/// Text from a rule pack, which may be wrapped, as one line.
std::string unwrapped(std::string_view text);

}  // namespace scrutineer::report
