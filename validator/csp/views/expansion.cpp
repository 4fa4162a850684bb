#include "csp/views/expansion.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "core/format.hpp"
#include "core/path.hpp"
#include "core/text.hpp"
#include "core/utf8.hpp"
#include "csp/config/answers.hpp"
#include "csp/language/expander.hpp"

namespace scrutineer::views {
namespace {

/// The car that a config belongs to, by the folders above it; else the config's own folder.
std::string car_folder_of(std::string_view config) {
  constexpr int deepest = 4;
  std::string_view folder = parent_path(config);
  for (int level = 0; level < deepest && !folder.empty(); ++level, folder = parent_path(folder)) {
    if (equals_ignoring_case(file_name(folder), "extension") ||
        equals_ignoring_case(file_name(folder), "skins"))
      return std::string(parent_path(folder));
  }
  return std::string(parent_path(config));
}

std::string as_json_text(const csp::Expansion& expansion) {
  nlohmann::json sections = nlohmann::json::object();
  for (const csp::Section& section : expansion.sections) {
    for (const auto& [name, key] : section.keys) {
      nlohmann::json& items = sections[section.name][name] = nlohmann::json::array();
      for (const csp::Item& item : key.value) items.push_back(item.text);
    }
  }
  return sections.dump(2, ' ', false, nlohmann::json::error_handler_t::replace) + "\n";
}

std::string place_of(const csp::Origin& origin) {
  return formatted("{}{}:{}", origin.in_car() ? "" : "the game's ", origin.file().path(),
                   origin.file().location(origin.text).line);
}

/// In quotes where it would otherwise read as several items, a comment or a header.
std::string written(const csp::Item& item) {
  if (item.text.find_first_of(",;[\n") == std::string::npos && item.text.find("//") == std::string::npos)
    return item.text;
  return '"' + replace_all(replace_all(item.text, "\"", "\\\""), "\n", "\\n") + '"';
}

std::string as_plain_text(const csp::Expansion& expansion) {
  std::string text = formatted("; As CSP expands it: {}\n", counted(expansion.sections.size(), "section"));
  const auto add_line = [&](const std::string& line) { text += printable(line) + "\n"; };
  for (const csp::Standard* file : expansion.unexpanded)
    add_line(formatted("; {} comes with CSP and is not expanded. Name the game's folder with --game.",
                       file->name));
  for (const csp::Problem& problem : expansion.problems) {
    if (problem.kind == csp::ProblemKind::missing_include) {
      add_line(formatted("; {}: {} is not found, and is skipped.", place_of(problem.origin), problem.name));
    } else if (problem.kind == csp::ProblemKind::expression_fails ||
               problem.kind == csp::ProblemKind::expression_syntax ||
               problem.kind == csp::ProblemKind::lua_fails) {
      add_line(formatted("; {}: Lua fails: {}.", place_of(problem.origin), problem.detail));
    }
  }
  for (const csp::Section& section : expansion.sections) {
    text += "\n";
    add_line(
        formatted("[{}] ; {}{}", section.name,
                  section.origin.statement == nullptr ? "set by an expression" : place_of(section.origin),
                  section.unexpanded ? ", not fully expanded" : ""));
    for (const auto& [name, key] : section.keys) {
      std::vector<std::string> items;
      for (const csp::Item& item : key.value) items.push_back(written(item));
      add_line(std::string(trim_right(formatted("{} = {}", name, join(items, ", ")))));
    }
  }
  return text;
}

}  // namespace

std::string show_expansion(const asset::Inspection& request, bool as_json) {
  const std::string root = car_folder_of(request.path);
  csp::FolderFiles files(request.tree, root);
  const std::string path =
      request.path.substr(root.empty() || root.ends_with('/') ? root.size() : root.size() + 1);
  const model::File config(request.tree, request.path, path);
  const auto find_file = [&](std::string_view wanted) {
    return model::Loaded<model::File>{files.find(wanted)};
  };
  csp::Environment environment(
      find_file, request.game ? std::make_unique<csp::FolderFiles>(*request.game, "") : nullptr);
  environment.reader =
      csp::answers(request.id.value_or(std::string(file_name(root))), config,
                   [&](std::string_view name) { return files.find(join_path("data", name)); });
  if (looks_like_utf16(config.text().value_or("")))
    throw ReadError("it is saved as UTF-16, which CSP cannot read");
  const csp::Expansion expansion = csp::expand(config, environment);
  if (const std::optional<ReadError>& problem = config.problem()) throw ReadError(*problem);
  if (expansion.stopped) {
    const csp::Problem& stop = expansion.problems.front();
    throw ReadError(
        stop.kind == csp::ProblemKind::limit
            ? formatted("at {} it goes past the limit of {}", place_of(stop.origin), stop.detail)
            : formatted("at {} the {} {} leads back to itself", place_of(stop.origin), stop.noun, stop.name));
  }
  return as_json ? as_json_text(expansion) : as_plain_text(expansion);
}

}  // namespace scrutineer::views
