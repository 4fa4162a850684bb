#include "workspace/fixing/line_diff.hpp"

#include <algorithm>
#include <dtl/dtl.hpp>
#include <vector>

#include "core/format.hpp"

namespace scrutineer::workspace {
namespace {

using Lines = std::vector<std::string_view>;

struct Row {
  char mark;
  std::string_view line;
};

/// Each line keeps its line end.
Lines lines_of(std::string_view text) {
  Lines lines;
  while (!text.empty()) {
    lines.push_back(text.substr(0, std::min(text.find('\n'), text.size() - 1) + 1));
    text.remove_prefix(lines.back().size());
  }
  return lines;
}

std::vector<Row> rows_of(const Lines& before, const Lines& after) {
  dtl::Diff<std::string_view> diff(before, after);
  diff.compose();
  std::vector<Row> rows;
  for (const auto& [line, edit] : diff.getSes().getSequence())
    rows.push_back({edit.type == dtl::SES_COMMON ? ' ' : edit.type == dtl::SES_ADD ? '+' : '-', line});
  // In each run of changes, the old lines come first.
  const auto is_kept = [](const Row& row) { return row.mark == ' '; };
  for (auto run = rows.begin(); run != rows.end();) {
    const auto end = std::find_if(run, rows.end(), is_kept);
    std::stable_partition(run, end, [](const Row& row) { return row.mark == '-'; });
    run = std::find_if_not(end, rows.end(), is_kept);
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

// dtl's own hunks cannot say that a last line has no line end, and misnumber those of an empty text.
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

}  // namespace scrutineer::workspace
