#include <deque>

#include "core/embedded.hpp"
#include "core/errors.hpp"
#include "core/text.hpp"
#include "fuzz/target.hpp"
#include "support/memory_car.hpp"
#include "workspace/catalogue/assets.hpp"
#include "workspace/catalogue/built_in_packs.hpp"
#include "workspace/examples/scenario.hpp"
#include "workspace/history/baseline.hpp"
#include "workspace/settings/settings_file.hpp"

namespace scrutineer::fuzz {
namespace {

std::shared_ptr<const engine::RuleSet> load_alone(std::string_view pack) {
  return std::make_shared<engine::RuleSet>(workspace::target_kinds(), std::vector<Toml>(),
                                           std::vector<engine::PackText>{{"pack.toml", std::string(pack)}});
}

void run_pack(std::string_view pack) {
  static const engine::Place car = testing::place_of(testing::sample_files());
  engine::check(car, engine::Policy(load_alone(pack)), {});
}

/// The tables whose headers begin so, each with what follows it up to the next of its kind.
Inputs tables_of(std::span<const EmbeddedFile> files, std::string_view header) {
  Inputs tables;
  for (const EmbeddedFile& file : files) {
    for (size_t at = file.text.find(header); at != std::string_view::npos;) {
      const size_t next = file.text.find(header, at + 1);
      tables.emplace_back(file.text.substr(at, next - at));
      at = next;
    }
  }
  return tables;
}

Inputs accepted(void (*parse)(std::string_view), Inputs candidates) {
  std::erase_if(candidates, [parse](const std::string& input) {
    return !run({{"", parse}}, " " + input).empty();
  });
  return candidates;
}

/// Each built-in pack and each built-in rule that can stand alone.
Inputs packs() {
  Inputs candidates = tables_of(embedded::packs(), "\n[rule.");
  for (const EmbeddedFile& pack : embedded::packs()) candidates.emplace_back(pack.text);
  return accepted([](std::string_view pack) { load_alone(pack); }, std::move(candidates));
}

/// Beside the built-in checks that its rows call for.
void run_schema(std::string_view schema) {
  static const engine::Place car = testing::place_of(testing::sample_files());
  static std::deque<std::vector<Toml>> kept_tables;
  static const std::vector<Toml> checks = [] {
    std::vector<Toml> packs;
    for (const Toml& pack : workspace::built_in_packs()) {
      std::vector<Toml>& tables = kept_tables.emplace_back(pack.table().begin(), pack.table().end());
      std::erase_if(tables, [](const Toml& table) {
        return table.key == "rule" || table.key == "ini" || table.key == "usual" || table.key == "slip" ||
               table.key == "merged" || table.key == "renamed";
      });
      packs.push_back(pack.with(tables));
    }
    return packs;
  }();
  const std::vector<engine::PackText> further{{"schema.toml", std::string(schema)}};
  engine::check(
      car, engine::Policy(std::make_shared<engine::RuleSet>(workspace::target_kinds(), checks, further)), {});
}

/// One with every kind of table, and the first tables of the built-in ones.
Inputs schemas() {
  constexpr size_t most_bytes = 3000;
  Inputs seeds;
  for (const EmbeddedFile& pack : embedded::packs()) {
    if (pack.path.starts_with("schemas/"))
      seeds.emplace_back(pack.text.substr(0, pack.text.rfind("\n[", most_bytes)));
  }
  seeds = accepted(run_schema, std::move(seeds));
  seeds.emplace_back(R"toml([ini."car.ini".BASIC]
TOTALMASS = { type = "number", unit = "kg", possible = [30, 900], above = 0, missing = "error" }
[usual.car-ini]
"BASIC/TOTALMASS" = { range = [[0, 0], [50, 800]], typical = 500, cars = 9 }
[slip]
stones = { units = "kg", factors = [0.16], says = "that is stones" }
)toml");
  return seeds;
}

void take_example_steps(std::string_view text) {
  const TomlFile pack("pack.toml", text);
  for (const Toml& example : pack.root().required("example").table()) {
    workspace::describe_steps(example.required("fails"));
    workspace::Scenario().apply(example.required("fails"));
  }
}

Inputs examples() { return accepted(take_example_steps, tables_of(embedded::packs(), "\n[example.")); }

void apply_settings(std::string_view text) {
  static const engine::Policy defaults(
      load_alone("[params]\nmass = 1\nnames = ['a']\nflag = true\nsizes = [1]\n"
                 "[rule.'a/b']\nlevel = 'note'\neach = 'car'\nrequire = 'true'\nmessage = ''"));
  engine::Policy policy = defaults;
  for (const workspace::Setting& setting :
       workspace::parse_settings("scrutineer.ini", "scrutineer.ini", text)) {
    require(setting.line >= 1, "a setting has a line");
    if (setting.section == "levels") policy.set_level(setting.key, setting.value);
    if (setting.section == "params") policy.set_param(setting.key, setting.value);
    if (setting.section == "ignore") policy.ignore(setting.key, setting.value, "");
  }
}

Inputs settings() {
  return {
      "[scrutineer]\npartial = true ; note\n[levels]\na/* = off\n[ignore]\na/b = old/*\n"
      "[params]\nmass = 2.5\nnames = a, b\nflag = false\nsizes = 1, 2\n"};
}

TargetReport faulty_target() {
  static const RuleInfo rule{.id = "a/b"};
  return {.path = "clean_coupe",
          .findings = {{.rule = &rule,
                        .location = {.path = "clean_coupe/car.ini"},
                        .subject = "A/B",
                        .fingerprint = "0123456789abcdef"}}};
}

void read_baseline(std::string_view text) {
  const workspace::Baseline baseline("baseline", text);
  const auto read_again = [](std::string_view written) { workspace::Baseline("baseline", written); };
  require(run({{"", read_again}}, " " + baseline.text()).empty(), "a baseline that was written can be read");
  TargetReport target = faulty_target();
  const size_t stale = baseline.stale({&target}).size();
  const size_t hidden = baseline.hide_known(target.path, target.findings);
  require(hidden + target.findings.size() == 1, "a finding is hidden or shown");
  require(baseline.stale({&target}).size() >= stale, "a finding that is gone makes no entry fresh");
}

Inputs baselines() {
  TargetReport target = faulty_target();
  workspace::Baseline baseline;
  baseline.record({&target});
  Inputs seeds = files_like("tests/end_to_end/released", "*.baseline");
  seeds.push_back(baseline.text());
  return seeds;
}

void build_sketch(std::string_view text) {
  workspace::build_sketch(sketch::parse_sketch("sketch", text), "car");
}

Inputs sketches() {
  Inputs seeds = tables_of(embedded::samples(), "\n--- ");
  seeds.emplace_back(
      "--- data/a.ini | crlf | ansi | cut 9 ---\n[A]\nK=1\n--- data.acd ---\nacd key=other dlc=1\nolder "
      "a.ini replace=1 with=2\n");
  return accepted(build_sketch, std::move(seeds));
}

}  // namespace

Target configuration() {
  return {{"pack", run_pack, packs},
          {"example", take_example_steps, examples},
          {"settings", apply_settings, settings},
          {"baseline", read_baseline, baselines},
          {"sketch", build_sketch, sketches},
          {"schema", run_schema, schemas}};
}

}  // namespace scrutineer::fuzz
