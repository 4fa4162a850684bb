#include <gmock/gmock.h>

#include "core/errors.hpp"
#include "core/format.hpp"
#include "core/text.hpp"
#include "support/memory_car.hpp"

namespace scrutineer::testing {
namespace {

struct FactCase {
  std::string list;
  /// The same by a string, if there is such a way.
  std::string by_string;
  std::string config;
  std::string message;
  std::string expected;
  CarFiles files = {};
};

std::string crowded_script() {
  std::vector<std::string> names(121);
  for (size_t i = 0; i < names.size(); ++i) names[i] = formatted("v{}", i);
  return formatted("local {0}\nfunction f() return {{{0}}} end", join(names, ","));
}

std::vector<FactCase> fact_cases() {
  const auto problems = [](std::string_view kind) { return formatted("csp.problems('{}')", kind); };
  const auto names = [](std::string_view noun) { return formatted("csp.names('{}')", noun); };
  const std::string glass = "[INCLUDE: common/materials_glass.ini]\n";
  const std::string lamp = "[TEMPLATE: Lamp]\n@OUTPUT = EMISSIVE_...\n";
  const std::string script = "[SCRIPT_...]\nSCRIPT = a.lua\n";
  const std::string shader = "[SHADER_REPLACEMENT_...]\n";
  const auto lua = [](const std::string& code) { return CarFiles{{"extension/a.lua", code}}; };
  return {
      {"csp.includes",
       "",
       glass + "[INCLUDE: own.ini]\n[INCLUDE: gone.ini]",
       "{name} {found}",
       "common/materials_glass.ini true|own.ini true|gone.ini false",
       {{"extension/own.ini", "[BASIC]"}}},
      {"csp.includes", "", "[INCLUDE: common/of_next_year.ini]", "{missing}", "false"},
      {"filter(i in csp.includes: i.found)", "", "[INCLUDE: common/of_next_year.ini]", "{name}", ""},
      {"filter(i in csp.includes: i.missing)", problems("missing-include"),
       "[INCLUDE: common/materials_glas.ini]\n[INCLUDE: ../../a.ini]",
       "{default(meant, '-')} {outside} {missing_from_game}",
       "common/materials_glass.ini false false|- true false"},
      {"csp.scripts",
       "",
       script,
       "{name} {exists(syntax_error)}",
       "a.lua false|b.lua true",
       {{"extension/a.lua", "require 'b'"}, {"extension/b.lua", "x != 1"}}},
      {"csp.scripts.syntax_error", problems("lua-syntax"), script, "{name} {span.text} {error like '*near*'}",
       "a.lua x != 1 true", lua("y = 1\nx != 1")},
      {"csp.scripts.syntax_error", problems("lua-syntax"), script, "{name}", "", lua("y = 1")},
      {"csp.scripts.crowded_functions", problems("lua-upvalues"), script, "{upvalues}", "121",
       lua(crowded_script())},
      {"csp.overruns", problems("limit"), "[A]\nK = " + std::string(10'005, ','), "{limit like '10000 *'}",
       "true"},
      {"csp.recursions", problems("recursion"), "[MIXIN: Glow]\n@ = Glow\n[A]\n@ = Glow", "{noun} {name}",
       "mixin Glow"},
      {"csp.bare_switches", problems("include-never-active"), "[DEFAULTS]\nOn = 1\n" + glass + "ACTIVE = $On",
       "{name}", "$On"},
      {"csp.templates_not_included", problems("template-not-included"), "[Material_Glass]\nMaterials = paint",
       "{noun} {include}", "template common/materials_glass.ini"},
      {"csp.templates_used_early", problems("template-out-of-reach"), "[Lamp]\nLAG = 1\n" + lamp,
       "{name} {exists(include)}", "Lamp false"},
      {"csp.unknown_templates",
       problems("template-unknown"),
       lamp,
       "{name} {defined_by_car}",
       "Lamp true",
       {{"skins/new/ext_config.ini", "[Lamp]\nLag = 1"}}},
      {"csp.misspelt_sections", problems("section-misspelt"), "[SHADER_REPLACMENT_...]\nMATERIALS = paint",
       "{meant}", "SHADER_REPLACEMENT_..."},
      {"csp.misspelt_keys", problems("key-misspelt"), shader + "Meshes = HELM", "{meant}", "MESHES"},
      {"csp.misspelt_parameters", problems("parameter-misspelt"),
       glass + "[Material_Glass]\nMaterial = paint", "{template} {meant}", "Material_Glass Materials"},
      {"csp.unset_variables", problems("*variable*"), "[DEFAULTS]\nLamp = HELM\n[EMISSIVE_...]\nNAME = $Lmap",
       "{name} {meant} {needs_braces}", "Lmap Lamp false"},
      {"csp.failed_expressions", problems("expression-*"), "[A]\nK = $\" $Gone * 2 \"\nL = $\" nowhere(1) \"",
       "{default(unset_variable, '-')} {default(unknown_function, '-')} {error like '*nil*'}",
       "Gone - true|- nowhere true"},
      {"csp.failed_functions", problems("lua-fails"), "[FUNCTION: Twice]\nCODE = 'return 2 *'",
       "{name} {error like '*near*'}", "Twice true"},
      {"csp.bad_filters", problems("bad-filter"), shader + "MESHES = { HELM, HELM }", "{flaw like '*brace*'}",
       "true"},
      {"csp.open_quotes", problems("open-quote"), "[A]\nK = 'x", "{asker}", "[A] K"},
      {"csp.open_headers", problems("open-header"), "[A\nK = 1\n[B]", "{span.text}", "A"},
      {"csp.brackets_in_values", problems("bracket-in-value"), "[A]\nK = a [new]\nL = 1", "{span.text}",
       "new"},
      {"csp.lost_lines", problems("lost-line"), "[A]\nK = a,\n  b", "{span.text}", "b"},
      {"csp.lines_without_equals", problems("no-equals"), "[A]\nCOLOR 30", "{span.text}", "COLOR 30"},
      {"csp.repeated_sections", problems("section-repeated"), "[A_1]\nK = 1\n[A_1]\nK = 2", "{span.text}",
       "A_1"},
      {"csp.repeated_keys", problems("key-repeated"), "[A]\nK = 1\nK = 2", "{asker}", "[A] K"},
      {"csp.node_names", names("node"), shader + "MESHES = HELM, helm, NOWHERE",
       "{name} {found} {other_case}", "HELM true false|helm false true|NOWHERE false false"},
      {"csp.node_names", names("node"), shader + "MESHES = WHEEL_LF", "{only_null} {made_later}",
       "true false"},
      {"csp.material_names", names("material"), shader + "MATERIALS = paint", "{name} {found}", "paint true"},
      {"csp.default_materials", names("default-material"),
       "[INCLUDE: common/materials_carpaint.ini]\n[Material_CarPaint_Solid]\nFresnelMax = 1", "{found}",
       "false"},
      {"csp.texture_names", names("texture"), shader + "MESHES = texture:t.dds", "{name}", "t.dds"},
      {"csp.shader_names", names("shader"), shader + "MESHES = shader:ksPerPixel", "{name}", "ksPerPixel"},
      {"csp.property_names", names("property"), shader + "MESHES = materialResource:txDifuse", "{meant}",
       "txDiffuse"},
      {"csp.filters", names("filter"), shader + "MESHES = '{ HELM & RAIN_LAMP }'", "{found}", "false"},
      {"csp.skin_names", names("skin"), shader + "SKINS = none_such", "{name}", "none_such"},
      {"csp.model_names", names("model"), "[MODEL_REPLACEMENT_...]\nFILE = other.kn5", "{name}", "other.kn5"},
      {"csp.file_names", names("file"), "[SCRIPT_...]\nSCRIPT = ../../../a.lua", "{outside}", "true"},
      {"csp.input_names", names("input"), "[EMISSIVE_...]\nINPUT = HANDBREAK", "{meant}", "HANDBRAKE"},
      {"csp.module_names", names("module"), script, "{name} {found}", "gone false", lua("require 'gone'")},
      {"csp.setup_items", names("setup-item"), script, "{name}", "BOOST",
       lua("ac.getScriptSetupValue('BOOST')")},
  };
}

std::string listing_rule(size_t index, std::string_view list, std::string_view message) {
  return formatted(
      "[rule.'own/case-{}']\nlevel = 'warning'\neach = \"{}\"\nrequire = 'false'\nmessage = \"{}\"\n", index,
      list, message);
}

/// What the rule of one case finds, also where another finding covers it.
std::vector<Finding> listed_by(const engine::Policy& policy, size_t index, const FactCase& given) {
  CarFiles files = sample_with("extension/ext_config.ini", given.config);
  for (const auto& [path, text] : given.files) files[path] = text;
  std::vector<Finding> found;
  const auto collect = [&](const auto& self, const std::vector<Finding>& findings) -> void {
    for (const Finding& finding : findings) {
      const size_t before = found.size();
      self(self, finding.items);
      if (found.size() == before && finding.rule->id == formatted("own/case-{}", index))
        found.push_back(finding);
    }
  };
  collect(collect, engine::check(place_of(files), policy, {}).findings);
  return found;
}

std::vector<std::string> identities_of(const std::vector<Finding>& findings) {
  std::vector<std::string> identities;
  identities.reserve(findings.size());
  for (const Finding& finding : findings) {
    identities.push_back(formatted("{} {} {}:{}:{}", finding.fingerprint, finding.subject,
                                   finding.location.path, finding.location.line, finding.location.column));
  }
  return identities;
}

TEST(CspFacts, EachListHasItsOwnFieldsAndKeepsTheIdentityOfAFinding) {
  const std::vector<FactCase> cases = fact_cases();
  std::string typed_pack;
  std::string string_pack;
  for (size_t i = 0; i < cases.size(); ++i) {
    typed_pack += listing_rule(i, cases[i].list, cases[i].message);
    if (!cases[i].by_string.empty()) string_pack += listing_rule(i, cases[i].by_string, "{name}");
  }
  const engine::Policy typed(workspace::load_rules({{"pack.toml", typed_pack}}));
  const engine::Policy by_string(workspace::load_rules({{"pack.toml", string_pack}}));
  for (size_t i = 0; i < cases.size(); ++i) {
    SCOPED_TRACE(cases[i].list);
    const std::vector<Finding> found = listed_by(typed, i, cases[i]);
    std::vector<std::string> messages;
    messages.reserve(found.size());
    for (const Finding& finding : found) messages.push_back(finding.message);
    EXPECT_EQ(join(messages, "|"), cases[i].expected);
    if (cases[i].by_string.empty()) continue;
    EXPECT_EQ(identities_of(found), identities_of(listed_by(by_string, i, cases[i])));
  }
}

TEST(CspFacts, AFieldOfAnotherKindIsRefusedWhenThePackLoads) {
  EXPECT_THROW(workspace::load_rules({{"pack.toml", listing_rule(0, "csp.open_quotes", "{flaw}")}}),
               UsageError);
}

}  // namespace
}  // namespace scrutineer::testing
