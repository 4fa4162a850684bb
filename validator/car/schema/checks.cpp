#include "car/schema/checks.hpp"

#include <algorithm>
#include <utility>

#include "car/model/object_types.hpp"
#include "car/schema/values.hpp"
#include "engine/rule_runner.hpp"

namespace scrutineer::schema {
namespace {

using expr::object;
using expr::Value;

void check_files_exist(const model::Car& car, const Schemas& schemas, Ledger& ledger) {
  for (const FileSchema& schema : schemas.files) {
    if (!schema.missing) continue;
    ledger.applied[schema.missing->entry] = true;
    if (car.data_cause != nullptr) {
      for (const size_t entry : schema.entries) ledger.skip(entry, car.data_cause);
    } else if (car.data.find(schema.pattern) == nullptr &&
               car.folder->packed_data.find(schema.pattern) == nullptr) {
      // With the file in data.acd the game loads the car, whatever data/ lacks.
      const Value miss = ledger.context.miss(object(&car), schema.pattern);
      submit({.verdict = *schema.missing,
              .subject = object(&car),
              .found = {.names = {schema.pattern},
                        .effect = schema.effect,
                        .hint = ledger.hint(*expr::as<expr::Absent>(miss).miss),
                        .packed = &car.data == &car.folder->packed_data},
              .about = {miss},
              .identity = schema.pattern},
             ledger);
    }
  }
}

void check_sections_exist(const BoundScript& bound, Ledger& ledger) {
  const model::Script& script = *bound.script;
  std::vector<Candidate> lacking;
  size_t wanted = 0;
  for (const SectionSchema& schema : bound.schema->sections) {
    if (!schema.missing) continue;
    ++wanted;
    const std::string& name =
        ledger.context.keep(replace_all(schema.pattern, "#", std::to_string(schema.first)));
    if (script.find(name) != nullptr) continue;
    lacking.push_back({.verdict = *schema.missing,
                       .subject = object(&script),
                       .found = {.names = {name}, .effect = schema.effect},
                       .about = {ledger.context.miss(object(&script), name)},
                       .identity = name});
  }
  if (lacking.empty()) return;
  const bool is_mostly_gone = lacking.size() >= 3 && lacking.size() * 2 > wanted;
  if (!script.sections.empty() && !is_mostly_gone) {
    for (const Candidate& found : lacking) submit(found, ledger);
    return;
  }
  // A file that is empty or cut short is one fault, however much it lacks.
  Candidate whole =
      *std::ranges::max_element(lacking, {}, [](const Candidate& found) { return found.verdict.level; });
  for (const Candidate& found : lacking) {
    if (found.identity == whole.identity) continue;
    whole.found.names.push_back(found.found.names[0]);
    whole.about.push_back(found.about[0]);
  }
  if (script.sections.empty()) whole.about = {object(&script)};
  submit(whole, ledger);
}

void submit_gap(const Gap& gap, const model::Script& script, Ledger& ledger) {
  const auto name_of = [&](size_t step) {
    return replace_all(gap.schema->pattern, "#", std::to_string(gap.missing_index + step));
  };
  std::vector<Edit> edits;
  for (const model::Section* section : gap.lost)
    edits.push_back(edit_of(script, section->name(), name_of(edits.size())));
  const std::string& missing = ledger.context.keep(name_of(0));
  submit({.verdict = *gap.schema->gap,
          .subject = object(gap.lost[0]),
          .found = {.names = {missing}, .lost = gap.lost, .missing_index = gap.missing_index},
          .about = {ledger.context.miss(object(&script), missing)},
          .edits = std::move(edits)},
         ledger);
}

/// The level of a row's verdict in this section.
Level level_in(const model::Section& section, const model::Key* key, const KeySchema& row,
               const Verdict& verdict, expr::Context& context) {
  const auto is = [&](const std::optional<Verdict>& kind) { return kind && kind->entry == verdict.entry; };
  const bool milder = row.milder_when && (is(row.missing) || is(row.invalid) || is(row.unresolved)) &&
                      holds(row.milder_when, section, key, context);
  if (!milder) return verdict.level;
  return verdict.level == Level::error ? Level::warning : Level::note;
}

/// All the keys that a section lacks are one finding, apart from those with a cause of their own.
void check_keys_exist(const BoundSection& bound, double version, Ledger& ledger) {
  const model::Section& section = *bound.section;
  const auto submit_lacking = [&](std::vector<std::string_view> names, const KeySchema& row,
                                  std::vector<Value> about) {
    submit({*row.missing,
            object(&section),
            {.names = std::move(names), .effect = row.effect, .row = &row},
            std::move(about)},
           ledger);
  };
  std::vector<std::string_view> names;
  std::vector<Value> about;
  const KeySchema* worst = nullptr;
  Level worst_level = Level::note;
  // A section that is wholly commented out was meant to be gone. It matters only where it empties another,
  // or stops the game.
  const bool meant_gone = !section.plain_header && section.keys.empty() && section.replaces == nullptr;
  for (const auto& [name, row] : bound.schema->rows) {
    if (!row->missing || !row->is_in_version(version)) continue;
    const model::Key* key = section.find(name);
    if (key != nullptr && (!key->value().empty() || row->may_be_empty)) continue;
    ledger.context.trail.clear();
    if (!holds(row->when, section, key, ledger.context)) continue;
    const Level level = level_in(section, key, *row, *row->missing, ledger.context);
    if (meant_gone && level != Level::error) continue;
    const Value lacking = key != nullptr ? object(key) : ledger.context.miss(object(&section), name);
    if (ledger.cause_among({&lacking, 1})) {
      submit_lacking({name}, *row, {lacking});
      continue;
    }
    const bool is_worst = worst == nullptr || level > worst_level;
    if (is_worst) {
      worst = row;
      worst_level = level;
    }
    names.insert(is_worst ? names.begin() : names.end(), name);
    about.push_back(lacking);
  }
  if (worst != nullptr) submit_lacking(std::move(names), *worst, std::move(about));
}

void check_script(const BoundScript& bound, const Schemas& schemas, References& references, Ledger& ledger) {
  check_sections_exist(bound, ledger);
  for (const Gap& gap : bound.gaps) submit_gap(gap, *bound.script, ledger);
  Values values(bound, schemas, ledger);
  const auto has_value = [&](const BoundKey& key) {
    return !key.key->value().empty() && key.schema->is_in_version(bound.version);
  };
  for (const BoundSection& section : bound.sections) {
    check_keys_exist(section, bound.version, ledger);
    // Values first, since a reference may count from one key's number to another's.
    for (const BoundKey& key : bound.keys_of(section)) {
      if (has_value(key)) values.check(key);
    }
    for (const BoundKey& key : bound.keys_of(section)) {
      if (key.schema->crossed && has_value(key)) values.check_order(key);
      if (key.schema->unresolved && has_value(key) &&
          holds(key.schema->when, *section.section, key.key, ledger.context))
        references.check(key);
    }
  }
}

/// The level that the row gives it here.
Level level_of_row(const Candidate& candidate, expr::Context& context) {
  const KeySchema* row = candidate.found.row;
  if (row == nullptr || !row->milder_when) return candidate.verdict.level;
  const bool is_key = expr::as<expr::Object>(candidate.subject).type == &expr::object_type<model::Key>();
  const model::Key* key = is_key ? &expr::Binding<model::Key>::unwrap(candidate.subject) : nullptr;
  const model::Section& section =
      is_key ? *key->section : expr::Binding<model::Section>::unwrap(candidate.subject);
  return level_in(section, key, *row, candidate.verdict, context);
}

/// One for each key or name that a row lacks.
std::vector<Mismatch> split_by_name(Mismatch found) {
  std::vector<Mismatch> each;
  if (found.row == nullptr) return each;
  for (const std::string_view name : std::exchange(found.names, {})) {
    each.emplace_back(found).names = {name};
    // The hint is the first name's, and so is the row of several missing keys.
    found.hint.reset();
    if (found.asked == 0) found = {};
  }
  return each;
}

}  // namespace

Edit edit_of(const model::Script& script, std::string_view part, std::string text) {
  return {static_cast<uint64_t>(part.data() - script.file.text().value_or(part).data()), part.size(),
          std::move(text)};
}

bool submit(const Candidate& candidate, Ledger& ledger) {
  const Mismatch& found = candidate.found;
  engine::Measurement measured{.subject = candidate.subject,
                               .found = object(&found),
                               .about = candidate.about,
                               .edits = candidate.edits,
                               .identity = candidate.identity,
                               .unnamed_items = found.asked > 0 ? found.names.size() - 1 : 0};
  const std::vector<Mismatch> items = found.names.empty() ? std::vector<Mismatch>() : split_by_name(found);
  for (const Mismatch& item : items) measured.items.push_back({item.names[0], object(&item)});
  const engine::Verdict verdict{candidate.verdict.entry, level_of_row(candidate, ledger.context)};
  return engine::run_check(candidate.verdict.check->body, verdict, measured, ledger);
}

void check_schemas(const model::Car& car, const Schemas& schemas, const Binding& binding, Ledger& ledger) {
  ledger.begin_rule();
  check_files_exist(car, schemas, ledger);
  References references(car, schemas, ledger);
  for (const BoundScript& script : binding.bound) {
    ledger.begin_rule();
    try {
      check_script(script, schemas, references, ledger);
    } catch (const expr::OutOfSteps&) {
      for (const size_t entry : script.schema->entries) ledger.skip(entry, engine::out_of_steps);
    }
  }
}

}  // namespace scrutineer::schema
