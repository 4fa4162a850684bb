#include "cli/diff.hpp"

#include <algorithm>
#include <span>
#include <vector>

#include "core/format.hpp"

namespace scrutineer::cli {
namespace {

using Lines = std::span<const std::string_view>;

struct Row {
  char mark;
  std::string_view line;
};

/// Each line keeps its line end.
std::vector<std::string_view> lines_of(std::string_view text) {
  std::vector<std::string_view> lines;
  while (!text.empty()) {
    lines.push_back(text.substr(0, std::min(text.find('\n'), text.size() - 1) + 1));
    text.remove_prefix(lines.back().size());
  }
  return lines;
}

/// The fewest lines to drop from each side for the two to agree again, looking only a little way ahead.
std::pair<size_t, size_t> lines_to_skip(Lines before, Lines after) {
  constexpr size_t look_ahead = 64;
  for (size_t sum = 0; sum <= look_ahead; ++sum) {
    for (size_t removed = 0; removed <= std::min(sum, before.size()); ++removed) {
      const size_t added = sum - removed;
      if (added > after.size()) continue;
      const bool both_end = removed == before.size() && added == after.size();
      if (both_end || (removed < before.size() && added < after.size() && before[removed] == after[added])) {
        return {removed, added};
      }
    }
  }
  return {std::min<size_t>(1, before.size()), std::min<size_t>(1, after.size())};
}

std::vector<Row> rows_of(Lines before, Lines after) {
  std::vector<Row> rows;
  while (!before.empty() || !after.empty()) {
    const auto [removed, added] = lines_to_skip(before, after);
    const size_t kept = removed + added == 0 ? 1 : 0;
    if (kept == 1) rows.push_back({' ', before.front()});
    for (const std::string_view line : before.first(removed)) rows.push_back({'-', line});
    for (const std::string_view line : after.first(added)) rows.push_back({'+', line});
    before = before.subspan(removed + kept);
    after = after.subspan(added + kept);
  }
  return rows;
}

/// Which rows are changes, or near enough to one to be shown.
std::vector<bool> shown_rows(const std::vector<Row>& rows) {
  constexpr size_t context = 3;
  std::vector<bool> shown(rows.size());
  for (size_t index = 0; index < rows.size(); ++index) {
    if (rows[index].mark == ' ') continue;
    for (size_t at = index - std::min(index, context); at < std::min(index + context + 1, rows.size());
         ++at) {
      shown[at] = true;
    }
  }
  return shown;
}

std::string range(size_t lines_before, size_t lines_after) {
  const size_t count = lines_after - lines_before;
  return formatted("{},{}", count == 0 ? lines_before : lines_before + 1, count);
}

}  // namespace

std::string unified_diff(const std::string& path, std::string_view before, std::string_view after) {
  const std::vector<Row> rows = rows_of(lines_of(before), lines_of(after));
  const std::vector<bool> shown = shown_rows(rows);
  const std::string_view name_end = path.find(' ') == std::string::npos ? "" : "\t";
  std::string diff = formatted("--- a/{0}{1}\n+++ b/{0}{1}\n", path, name_end);
  size_t old_lines = 0;
  size_t new_lines = 0;
  for (size_t index = 0; index < rows.size();) {
    const size_t old_start = old_lines;
    const size_t new_start = new_lines;
    const bool is_hunk = shown[index];
    std::string body;
    for (; index < rows.size() && shown[index] == is_hunk; ++index) {
      const auto [mark, line] = rows[index];
      old_lines += mark == '+' ? 0 : 1;
      new_lines += mark == '-' ? 0 : 1;
      body.append(1, mark).append(line).append(line.ends_with('\n') ? ""
                                                                    : "\n\\ No newline at end of file\n");
    }
    if (is_hunk)
      diff += formatted("@@ -{} +{} @@\n{}", range(old_start, old_lines), range(new_start, new_lines), body);
  }
  return diff;
}

}  // namespace scrutineer::cli
