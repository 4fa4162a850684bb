#include <array>
#include <map>

#include "core/version.hpp"
#include "report/escape.hpp"
#include "report/json_finding.hpp"
#include "report/order.hpp"
#include "report/wording.hpp"
#include "report/writers.hpp"

// schemas/report.schema.json describes this format.
namespace scrutineer::report {
namespace {

constexpr int schema_version = 1;

void set_unless_empty(Json& object, const char* key, std::string_view text) {
  if (!text.empty()) object[key] = unicode(text);
}

Json list_of(const std::vector<std::string>& texts) {
  Json list = Json::array();
  for (const std::string& text : texts) list.push_back(unicode(text));
  return list;
}

Json counts_of(const Totals& sum) {
  return {{"errors", sum.errors},
          {"warnings", sum.warnings},
          {"notes", sum.notes},
          {"not_checked", sum.not_checked}};
}

void set_waived(Json& object, const std::vector<Hidden>& all) {
  constexpr std::array kinds{"rules_off", "params_changed", "lowered", "ignored", "baselined"};
  for (const Hidden& hidden : all) {
    object["waived"].push_back({{"kind", kinds[static_cast<size_t>(hidden.kind)]},
                                {"source", unicode(hidden.source)},
                                {"count", hidden.count}});
  }
}

Json location_of(const Location& at) {
  Json json;
  json["path"] = unicode(at.path);
  set_unless_empty(json, "inner", at.inner);
  if (at.line > 0) json["line"] = at.line;
  if (at.column > 0) json["column"] = at.column;
  if (at.end_column > 0) json["end_column"] = at.end_column;
  set_unless_empty(json, "source_line", at.source_line);
  if (at.offset) json["offset"] = *at.offset;
  set_unless_empty(json, "node", at.node);
  return json;
}

Json target_of(const TargetReport& target) {
  Json json;
  json["kind"] = target.kind;
  json["name"] = unicode(target.name);
  json["path"] = unicode(target.path);
  json["passed"] = !target.failed();
  json["fail_on"] = level_name(target.fail_on);
  json["strict"] = target.strict;
  json["counts"] = counts_of(totals_of(target));
  json["remarks"] = list_of(remarks_on(target));
  set_waived(json, target.hidden);
  for (const Omitted& omitted : target.omitted) {
    json["omitted"].push_back({{"rule", unicode(omitted.rule->id)},
                               {"level", level_name(omitted.level)},
                               {"count", omitted.count}});
  }
  json["findings"] = Json::array();
  json["not_checked"] = Json::array();
  for (const Finding& finding : target.findings) json["findings"].push_back(finding_of(finding));
  for (const NotChecked& group : target.not_checked) {
    Json& entry = json["not_checked"].emplace_back();
    entry["cause"] = unicode(group.cause);
    if (group.is_binding) entry["binding"] = true;
    Json& ids = entry["rules"] = Json::array();
    for (const RuleInfo* rule : group.rules) ids.push_back(unicode(rule->id));
  }
  return json;
}

Json rules_of(const Report& report) {
  std::map<std::string_view, const RuleInfo*> rules;
  for (const Finding* finding : findings_worst_first(report)) rules.emplace(finding->rule->id, finding->rule);
  Json json = Json::object();
  for (const auto& [id, rule] : rules) {
    Json& texts = json[unicode(id)] = Json::object();
    set_unless_empty(texts, "title", rule->title);
    set_unless_empty(texts, "why", rule->why);
    set_unless_empty(texts, "remedy", rule->remedy);
  }
  return json;
}

}  // namespace

Json finding_of(const Finding& finding) {
  Json json;
  json["rule"] = unicode(finding.rule->id);
  json["level"] = level_name(finding.level);
  json["message"] = unicode(finding.message);
  json["subject"] = unicode(finding.subject);
  set_unless_empty(json, "part", finding.part);
  json["fingerprint"] = finding.fingerprint;
  json["location"] = location_of(finding.location);
  if (finding.fix) json["fix"] = {{"title", unicode(finding.fix->title)}, {"safe", finding.fix->safe}};
  for (const Finding& item : finding.items) json["items"].push_back(finding_of(item));
  if (finding.unlisted_items > 0) json["unlisted_items"] = finding.unlisted_items;
  return json;
}

std::string write_json(const Report& report, const Style& /*style*/) {
  Json json;
  json["schema_version"] = schema_version;
  json["tool"] = {{"name", "scrutineer"}, {"version", version()}};
  json["passed"] = !report.failed();
  json["counts"] = counts_of(totals(report));
  json["verdict"] = unicode(summary(report));
  json["remarks"] = list_of(report.remarks);
  set_waived(json, hidden_in(report.targets));
  json["rules"] = rules_of(report);
  Json& targets = json["targets"] = Json::array();
  for (const TargetReport& target : report.targets) targets.push_back(target_of(target));
  return sealed_json(json.dump(2));
}

}  // namespace scrutineer::report
