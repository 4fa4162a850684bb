#include "cli/options.hpp"

#include <algorithm>
#include <boost/program_options/options_description.hpp>
#include <boost/program_options/parsers.hpp>
#include <boost/program_options/value_semantic.hpp>
#include <sstream>

#include "core/errors.hpp"
#include "core/format.hpp"
#include "core/suggest.hpp"
#include "core/text.hpp"
#include "workspace/settings/choices.hpp"

namespace scrutineer::cli {
namespace {

namespace po = boost::program_options;

po::options_description describe(const Command& command) {
  constexpr unsigned columns = 100;
  po::options_description description("Options", columns);
  for (const Option& option : command.options) {
    const std::string name(option.name);
    const std::string help(option.help);
    if (option.value_name.empty()) {
      description.add_options()(name.c_str(), help.c_str());
    } else {
      description.add_options()(
          name.c_str(), po::value<std::string>()->value_name(std::string(option.value_name)), help.c_str());
    }
  }
  description.add_options()("help,h", "show this text");
  return description;
}

std::string advice_on(std::string_view flag, const Command& command) {
  flag.remove_prefix(std::min(flag.find_first_not_of('-'), flag.size()));
  flag = flag.substr(0, flag.find('='));
  std::vector<std::string_view> names{"help"};
  for (const Option& option : command.options) names.push_back(option.name);
  if (const std::optional<Nearest> near = nearest(flag, names)) {
    return formatted("Did you mean --{}?", names[near->index]);
  }
  for (const std::string_view name : names) {
    if (!flag.empty() && name.starts_with(flag)) return formatted("Did you mean --{}?", name);
  }
  return formatted("`scrutineer {} --help` lists them.", command.name);
}

std::string usage_of(const Command& command, std::string_view separator) {
  std::vector<std::string> forms;
  forms.reserve(command.usages.size());
  for (const std::string_view usage : command.usages) {
    forms.push_back(formatted("scrutineer {} {}", command.name, usage));
  }
  return "Usage: " + join(forms, separator);
}

}  // namespace

Arguments::Arguments(const Command& command, std::span<const std::string> words)
    : usage_(usage_of(command, ", or ")) {
  // Without guessing: an abbreviation that works today would break with the next new flag.
  constexpr int style = po::command_line_style::unix_style ^ po::command_line_style::allow_guessing;
  const po::options_description description = describe(command);
  try {
    const po::parsed_options parsed = po::command_line_parser({words.begin(), words.end()})
                                          .options(description)
                                          .style(style)
                                          .allow_unregistered()
                                          .run();
    for (const po::option& option : parsed.options) {
      const std::string value = option.value.empty() ? "" : option.value.front();
      if (option.unregistered) {
        const std::string& flag =
            option.original_tokens.empty() ? option.string_key : option.original_tokens[0];
        throw UsageError(formatted("{} has no flag {}. {}", command.name, flag, advice_on(flag, command)));
      }
      if (option.position_key >= 0) {
        operands.push_back(value);
      } else if (!option.value.empty() && (value.empty() || value.starts_with("--"))) {
        throw UsageError(formatted("--{} needs a value.", option.string_key));
      } else {
        flags.push_back({option.string_key, value});
      }
    }
  } catch (const po::error& error) {
    throw UsageError(formatted("{}.", error.what()));
  }
}

std::optional<std::string> Arguments::value(std::string_view name) const {
  std::vector<std::string> all = values(name);
  if (all.empty()) return std::nullopt;
  return std::move(all.back());
}

std::vector<std::string> Arguments::values(std::string_view name) const {
  std::vector<std::string> found;
  for (const Flag& flag : flags) {
    if (flag.name == name) found.push_back(flag.value);
  }
  return found;
}

std::string Arguments::choice(std::string_view name, const std::vector<std::string_view>& choices) const {
  std::string chosen = value(name).value_or(std::string(choices.front()));
  workspace::expect_one_of(formatted("--{}", name), chosen, choices);
  return chosen;
}

void Arguments::refuse_together(std::string_view one, std::string_view other) const {
  if (has(one) && has(other)) throw UsageError(formatted("--{} cannot be used with --{}.", one, other));
}

void Arguments::expect_operands(size_t least, size_t most) const {
  if (operands.size() < least) throw UsageError("an argument is missing. " + usage_);
  if (operands.size() > most)
    throw UsageError(formatted("{} is one argument too many. {}", operands[most], usage_));
}

std::string help_of(const Command& command) {
  std::ostringstream text;
  text << usage_of(command, "\n       ") << "\n\n" << command.description << "\n\n" << describe(command);
  return replace_all(text.str(), " \n", "\n");
}

}  // namespace scrutineer::cli
