#include "engine/policy.hpp"

#include <algorithm>

#include "core/errors.hpp"
#include "core/format.hpp"
#include "core/path.hpp"
#include "core/suggest.hpp"
#include "core/text.hpp"
#include "core/utf8.hpp"
#include "engine/compiled.hpp"
#include "expr/lists.hpp"

namespace scrutineer::engine {
namespace {

bool matches_path_or_folder(std::string_view path, std::string_view pattern) {
  for (; !like(path, pattern); path = parent_path(path)) {
    if (parent_path(path).empty() || parent_path(path) == path) return false;
  }
  return true;
}

bool comment_names(std::string_view line, const RuleEntry& entry) {
  constexpr std::string_view marker = "scrutineer: ignore ";
  const size_t comment = line.find(';');
  const size_t at = comment == std::string_view::npos ? comment : line.find(marker, comment);
  if (at == std::string_view::npos) return false;
  const std::string listed = replace_all(line.substr(at + marker.size()), ",", " ");
  const std::vector<std::string_view> words = split_words(listed);
  return std::any_of(words.begin(), words.end(), [&](std::string_view word) {
    return like(entry.info->id, word) ||
           std::find(entry.aliases.begin(), entry.aliases.end(), word) != entry.aliases.end();
  });
}

}  // namespace

void Policy::Param::make_items(expr::Type type) {
  std::vector<expr::Value> values;
  values.reserve(texts.size() + numbers.size());
  for (const std::string& text : texts) values.emplace_back(std::string_view(text));
  for (const double number : numbers)
    values.push_back(type.item() == expr::number_type ? expr::Value(number) : expr::Value(number != 0));
  items = expr::constant_list(std::move(values));
}

Policy::Policy(std::shared_ptr<const RuleSet> rules)
    : rules_(std::move(rules)),
      adjustments_(rules_->entries().size()),
      params_(rules_->compiled().param_defaults) {}

std::vector<size_t> Policy::matching(std::string_view rule) const {
  const Compiled& compiled = rules_->compiled();
  std::vector<size_t> found;
  std::vector<std::string_view> ids;
  for (const auto& [id, entry] : compiled.entry_by_id) {
    if (like(id, rule) && !compiled.merged.contains(id)) found.push_back(entry);
    ids.emplace_back(id);
  }
  const auto is_named = [rule](const std::string& id) { return like(id, rule); };
  if (found.empty() && std::ranges::none_of(compiled.withdrawn, is_named) &&
      std::ranges::none_of(compiled.merged, is_named)) {
    const std::string hint = did_you_mean(rule, ids);
    throw UsageError(formatted("there is no rule {}.{}", rule,
                               hint.empty() ? " `scrutineer rules list` shows them all." : hint));
  }
  return found;
}

void Policy::remark(std::string_view sentence) {
  remarks_.push_back(
      printable(source.empty() ? std::string(sentence) : formatted("{}: {}", source, sentence)));
}

std::vector<size_t> Policy::entries_to_adjust(std::string_view rule) {
  std::vector<size_t> found = matching(rule);
  if (!found.empty()) return found;
  for (const std::string& id : rules_->compiled().merged) {
    if (!like(id, rule)) continue;
    const std::string& wider = rules_->find(id)->info->id;
    remark(formatted(
        "the setting for {} no longer has an effect. That rule is now a part of {}, which also finds "
        "other faults. Name {} if you mean all of them.",
        id, wider, wider));
  }
  return found;
}

void Policy::set_level(std::string_view rule, std::string_view level) {
  const std::optional<Level> parsed = parse_level(level);
  if (!parsed && level != "off") {
    throw UsageError(formatted("the level must be error, warning, note or off, not {}.{}", level,
                               did_you_mean(level, {"error", "warning", "note", "off"})));
  }
  for (const size_t entry : entries_to_adjust(rule)) {
    adjustments_[entry].off = !parsed;
    adjustments_[entry].level = parsed;
    adjustments_[entry].level_source = source;
  }
}

void Policy::set_param(std::string_view name, std::string_view value) {
  std::vector<std::string_view> names;
  for (const expr::Declaration& declared : rules_->compiled().params) names.emplace_back(declared.name);
  const auto latest = std::find(names.rbegin(), names.rend(), name);
  if (latest == names.rend() && rules_->compiled().withdrawn_params.contains(name))
    return remark(formatted("the parameter {} no longer has an effect. You can delete it.", name));
  if (latest == names.rend())
    throw UsageError(formatted("there is no parameter {}.{}", name, did_you_mean(name, names)));

  const size_t index = names.rend() - latest - 1;
  const expr::Type type = rules_->compiled().params[index].type;
  Param param;
  for (const std::string_view piece : type.is_list ? split(value, ',') : std::vector{value}) {
    const std::string_view item = trim(piece);
    if (type.is_list && item.empty()) continue;
    if (type.item() == expr::text_type) {
      param.texts.emplace_back(item);
    } else if (type.item() == expr::boolean_type) {
      if (item != "true" && item != "false")
        throw UsageError(formatted("{} must be true or false, not {}.", name, item));
      param.numbers.push_back(item == "true" ? 1 : 0);
    } else {
      const std::optional<double> number = parse_number(item);
      if (!number) throw UsageError(formatted("{} must be a number such as 120 or 0.5, not {}.", name, item));
      param.numbers.push_back(*number);
    }
  }
  const Param& usual = rules_->compiled().param_defaults[index];
  if (param.numbers != usual.numbers || param.texts != usual.texts) param.source = source;
  param.make_items(type);
  params_[index] = std::move(param);
}

std::optional<double> Policy::number_param(std::string_view name) const {
  const std::vector<expr::Declaration>& declared = rules_->compiled().params;
  for (size_t i = 0; i < declared.size(); ++i) {
    if (declared[i].name == name && declared[i].type == expr::number_type) return params_[i].numbers[0];
  }
  return std::nullopt;
}

const std::vector<std::string>& Policy::texts_param(std::string_view name) const {
  const std::vector<expr::Declaration>& declared = rules_->compiled().params;
  return params_[std::ranges::find(declared, name, &expr::Declaration::name) - declared.begin()].texts;
}

void Policy::ignore(std::string_view rule, const std::string& path_pattern,
                    const std::string& subject_pattern) {
  for (const size_t entry : entries_to_adjust(rule))
    adjustments_[entry].ignored.push_back({fold_file_name(path_pattern), subject_pattern, source});
}

std::optional<std::string_view> Policy::ignores(size_t entry, const Finding& finding) const {
  const Location& location = finding.location;
  for (const Ignored& ignored : adjustments_[entry].ignored) {
    const bool names_it = ignored.subject.empty() || like(finding.subject, ignored.subject) ||
                          (!finding.part.empty() && like(finding.part, ignored.subject));
    if (names_it &&
        matches_path_or_folder(fold_file_name(join_path(location.path, location.inner)), ignored.path))
      return ignored.source;
  }
  const RuleEntry& rule = rules_->entries()[entry];
  const bool commented =
      comment_names(location.source_line, rule) ||
      (trim(location.line_above).starts_with(';') && comment_names(location.line_above, rule));
  if (ignore_comments && commented) return "comments";
  return std::nullopt;
}

}  // namespace scrutineer::engine
