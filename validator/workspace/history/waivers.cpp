#include "workspace/history/waivers.hpp"

#include <map>

#include "core/format.hpp"
#include "core/path.hpp"
#include "core/text.hpp"
#include "core/utf8.hpp"
#include "workspace/history/baseline.hpp"
#include "workspace/settings/settings_file.hpp"

namespace scrutineer::workspace {
namespace {

/// A pack stands for itself as a whole.
std::vector<std::string> statements_in(const std::string& path, const std::string& text) {
  std::vector<std::string> statements;
  if (file_extension(path) == "toml")
    return {formatted("the pack, in its version {:08x}", stable_hash(replace_all(text, "\r", "")) >> 32)};
  try {
    if (Baseline::is_one(to_utf8(text))) {
      for (const Baseline::Entry& entry : Baseline(path, to_utf8(text)).entries())
        statements.emplace_back(trim(
            formatted("{} {} in {} {}", level_name(entry.level), entry.rule, entry.file, entry.subject)));
    } else {
      for (const Setting& setting : parse_settings(path, path, text))
        statements.push_back(formatted("[{}] {} = {}", setting.section, setting.key, setting.value));
    }
  } catch (const UsageError&) {
    return {};  // Today's files have been read by now, so this is an old one. It hid nothing.
  }
  return statements;
}

/// Each statement, with the file that makes it.
std::multimap<std::string, std::string> statements_of(const SettingsFiles& side) {
  std::multimap<std::string, std::string> all;
  for (const std::string& path : side.paths) {
    if (side.files.kind_at(path) != io::Entry::Kind::file) continue;
    for (std::string& statement : statements_in(path, side.files.read_whole(path)))
      all.emplace(std::move(statement), path);
  }
  return all;
}

}  // namespace

std::vector<PartChange> changed_waivers(const SettingsFiles& before, const SettingsFiles& after,
                                        const std::string& root) {
  std::multimap<std::string, std::string> old = statements_of(before);
  std::vector<PartChange> changes;
  for (const auto& [statement, path] : statements_of(after)) {
    // A line that moves to another file reaches other cars. Two copies of a car have other paths anyway.
    auto [same, end] = old.equal_range(statement);
    while (same != end && same->second != path && before.paths.contains(path)) ++same;
    if (same != end) {
      old.erase(same);
    } else {
      changes.push_back({.file = relative_path(path, root), .change = "added", .detail = statement});
    }
  }
  for (const auto& [statement, path] : old)
    changes.push_back({.file = relative_path(path, root), .change = "removed", .detail = statement});
  return changes;
}

}  // namespace scrutineer::workspace
