#include "csp/config/script_syntax.hpp"

#include <algorithm>
#include <optional>
#include <string>

#include "core/format.hpp"
#include "core/text.hpp"
#include "core/utf8.hpp"
#include "csp/lua/chains.hpp"
#include "csp/lua/sandbox.hpp"
#include "csp/lua/upvalues.hpp"

namespace scrutineer::csp {
namespace {

/// Counted from 1, as Lua does; past the end, the last that holds something.
std::string_view line_of(const std::vector<std::string_view>& lines, int line) {
  size_t index = std::min<size_t>(std::max(line, 1), lines.size()) - 1;
  while (index > 0 && trim(lines[index]).empty()) --index;
  return trim(lines[index]).empty() ? lines[index].substr(0, 0) : trim(lines[index]);
}

/// Where the function starts, if Lua 5.2 gave up at its own limit on upvalues.
std::optional<int> line_past_luas_upvalues(std::string_view message) {
  constexpr std::string_view start = "too many upvalues (limit is 255) in function at line ";
  if (!message.starts_with(start)) return std::nullopt;
  message.remove_prefix(start.size());
  return static_cast<int>(parse_number(message.substr(0, message.find(' '))).value_or(1));
}

}  // namespace

bool compile_script(const model::File& file, std::string_view code, const std::vector<Token>& tokens,
                    Record& record) {
  CompiledScript& script = record.scripts.emplace_back(CompiledScript{&file, code});
  const std::vector<std::string_view> lines = split(code, '\n');
  const auto note_error = [&](std::string_view place, const std::string& message) {
    script.syntax_error = record.add(Diagnostic{.kind = ProblemKind::lua_syntax,
                                                .site = {&file, place, "", "syntax"},
                                                .name = std::string(file.name()),
                                                .detail = message});
    return false;
  };
  const auto note_upvalues = [&](std::string_view line, const std::string& count) {
    const Diagnostic* added =
        record.add(Diagnostic{.kind = ProblemKind::lua_upvalues,
                              .site = {&file, line, "", formatted("upvalues/{}", shortened(line, 100))},
                              .name = std::string(file.name()),
                              .detail = count});
    if (added != nullptr) script.crowded_functions.push_back(added);
  };
  std::string bytecode;
  const LuaResult result = check_syntax(as_plain_lua(code, tokens), &bytecode);
  if (const std::optional<int> line = line_past_luas_upvalues(result.message)) {
    note_upvalues(line_of(lines, *line), "over 250");
    return false;
  }
  if (result.outcome != LuaResult::Outcome::fine)
    return note_error(line_of(lines, result.line), result.message);
  if (const Token* start = find_long_chains(tokens).too_long)
    return note_error(start->text,
                      "this `if` has more branches than LuaJIT can jump over; look the values up in a table");
  for (const CrowdedFunction& function : crowded_functions(bytecode))
    note_upvalues(line_of(lines, function.line), std::to_string(function.upvalues));
  return true;
}

}  // namespace scrutineer::csp
