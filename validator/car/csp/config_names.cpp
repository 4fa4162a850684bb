#include "car/csp/config_names.hpp"

#include <algorithm>
#include <utility>

#include "car/model/game.hpp"
#include "core/path.hpp"
#include "core/suggest.hpp"
#include "core/text.hpp"
#include "core/utf8.hpp"

namespace scrutineer::csp {
namespace {

std::string first_text(const Section& section, std::string_view name) {
  const Key* key = find_key(section.keys, name);
  return key == nullptr || key->value.empty() ? "" : key->value.front().text;
}

/// An unset variable, which is a problem of its own.
bool holds_variable(std::string_view text) {
  const size_t dollar = text.find('$');
  return dollar != npos && dollar + 1 < text.size() && is_name_character(text[dollar + 1]);
}

bool leaves_brace_open(std::string_view text) {
  return std::ranges::count(text, '{') > std::ranges::count(text, '}');
}

}  // namespace

ConfigNames::ConfigNames(Config& config, Resolver& resolver) : config_(config), resolver_(resolver) {
  resolver_.names.work_for(name_scope().skin);
  for (const Argument& argument : config.expansion.arguments)
    add_uses(argument.parameter->names, argument.value, nullptr);
  for (const Section& section : config.expansion.sections) {
    if (section.active()) add_section(section);
  }
}

void ConfigNames::add_section(const Section& section) {
  for (const Argument& argument : section.arguments)
    add_uses(argument.parameter->names, argument.value, &section);
  for (const Conventions::Naming& naming : resolver_.conventions.namings) {
    if (!is_like_any(section.name, naming.sections)) continue;
    for (const auto& [name, key] : section.keys) {
      if (is_like_any(name, naming.keys)) add_uses(naming.noun, key.value, &section);
    }
  }
  for (const auto& [name, key] : section.keys) {
    if (is_like_any(name, config_.schema->inserting_keys)) add_uses("model-file", key.value, &section);
    if (name == "MOVE_TO" || name == "INSERT_TO") resolver_.names.rearranged = true;
  }
}

void ConfigNames::add_uses(std::string_view noun, const Value& value, const Section* section) {
  constexpr size_t for_a_use = 200;
  for (const Item& item : value) {
    if (!resolver_.names.spend(for_a_use)) return;
    // Sizes follow a model's name, and numbers in place of an image are a colour.
    const bool is_figure = (noun.ends_with("-file") || noun.ends_with("input")) && parse_number(item.text);
    if (item.text.empty() || is_figure || is_like_any(item.text, resolver_.conventions.placeholders))
      continue;
    if (!holds_variable(item.text)) {
      uses_.push_back({noun, &item, section});
    } else if (noun == "model-file" || noun.starts_with("new-")) {
      config_.inserted_models.add({nullptr, causes::run_time});
    }
    // The pieces of a filter that its commas cut up are one fault.
    if (leaves_brace_open(item.text)) return;
  }
}

NameScope ConfigNames::name_scope(const Section* section) const {
  const model::File* skin = config_.of_skin && !config_.in_game ? config_.file : nullptr;
  if (section == nullptr) return {skin};
  return {skin, config_.file, static_cast<size_t>(section - config_.expansion.sections.data())};
}

Resolver::Query ConfigNames::asked_by(const Use& use) const {
  return {use.item->text, site_of(use.item->origin), site_of(use.item->part), name_scope(use.section),
          false,          use.noun == "mesh"};
}

Resolver::Found ConfigNames::find_file(const Use& use, std::string_view name,
                                       std::string_view also_in) const {
  if (config_.in_game) {
    const std::string beside = join_path(parent_path(config_.file->path()), name);
    if (const model::File* file = resolver_.car.game->file(beside)) return {file};
  }
  std::vector<std::string> folders;
  if (!also_in.empty()) folders.emplace_back(also_in);
  folders.emplace_back(parent_path(config_.file->path()));
  for (const Origin& origin : {use.item->origin, use.section == nullptr ? Origin() : use.section->origin}) {
    if (origin.in_car()) folders.emplace_back(parent_path(origin.file().path()));
  }
  folders.insert(folders.end(), {"extension", ""});
  return resolver_.find_file(name, folders);
}

void ConfigNames::insert_models() {
  resolver_.names.work_for(name_scope().skin);
  model::Listing<model::Scene>& inserted = config_.inserted_models;
  inserted.add({nullptr, config_.expansion.incomplete});
  for (const Use& use : uses_) {
    if (use.noun != "model-file") continue;
    const Resolver::Found found = find_file(use, use.item->text);
    if (use.item->origin.in_car()) resolver_.record(asked_by(use), "file", use.item->text, found.answer);
    const model::Cause absence =
        found.answer.unknown != nullptr ? found.answer.unknown : model::causes::missing;
    const model::Loaded<model::Scene> scene = resolver_.car.model({found.file, absence});
    if (std::ranges::count(inserted.items, scene.value) > 0) continue;
    inserted.add(scene);
    if (scene.value != nullptr) resolver_.names.add_model(*scene.value, name_scope());
  }
  for (const Section& section : config_.expansion.sections) {
    if (section.active() && is_like_any(section.name, config_.schema->naming_sections))
      inserted.add({nullptr, causes::run_time});
  }
  resolver_.names.lose(inserted.incomplete, name_scope());
}

void ConfigNames::make_names() {
  resolver_.names.work_for(name_scope().skin);
  Names& names = resolver_.names;
  for (const Use& use : uses_) {
    const std::string& name = use.item->text;
    if (use.noun == "new-mesh") names.add("node", name, name_scope());
    if (use.noun == "new-material") names.add("material", name, name_scope());
    if (use.noun == "new-shader") names.add("shader", name, name_scope());
    if (use.noun == "new-input") resolver_.shared_inputs.insert(name);
  }
  for (const Section& section : config_.expansion.sections) {
    if (!section.active()) continue;
    if (section.name.starts_with("MESH_SPLIT")) split_meshes(section);
    if (!config_.expansion.uses_unknown || !section.standards.empty()) continue;
    // A template that is newer than the catalogue may make a mesh of a name that it is given.
    for (const auto& [name, key] : section.keys) {
      if (name == upper(name)) continue;
      for (const Item& item : key.value) names.add("node", item.text, name_scope());
    }
  }
}

void ConfigNames::split_meshes(const Section& section) {
  Names& names = resolver_.names;
  const std::string postfix = first_text(section, "SPLIT_POSTFIX");
  const std::string material_postfix = first_text(section, "SPLIT_MATERIAL_POSTFIX");
  const std::string name = first_text(section, "SPLIT_NAME");
  const std::string material = first_text(section, "SPLIT_MATERIAL");
  const NameScope maker = name_scope(&section);
  if (!name.empty()) names.add("node", name, maker);
  if (!material.empty()) names.add("material", material, maker);
  const auto add_piece_of = [&](std::string_view old_name) {
    // What CSP adds when no postfix is given is not documented.
    if (name.empty() && postfix.empty()) names.add_prefix("node", std::string(old_name), maker);
    if (name.empty() && !postfix.empty()) names.add("node", std::string(old_name) + postfix, maker);
  };
  const Key* meshes = find_key(section.keys, "MESHES");
  for (const Item& item : meshes == nullptr ? Value() : meshes->value) {
    const ParsedFilter parsed = parse_filter(item.text, resolver_.conventions.filter_properties);
    // A misspelt mesh is reported once, and not again with its postfix.
    if (parsed.filter.kind == Filter::Kind::name && !item.text.empty()) add_piece_of(parsed.filter.pattern);
    for (const model::Node* node : names.select(parsed.filter)) {
      add_piece_of(node->name());
      if (node->material != nullptr && material.empty() && !material_postfix.empty())
        names.add("material", node->material->read->name + material_postfix, maker);
    }
  }
}

void ConfigNames::find_scripts(std::vector<LuaScript>& scripts) {
  resolver_.names.work_for(name_scope().skin);
  for (const Use& use : uses_) {
    const Item& item = *use.item;
    if (use.noun != "script-file" || !item.origin.in_car()) continue;
    if (file_extension(item.text) != "lua") {
      const bool is_as_written =
          item.origin.statement->items().size() == 1 && replace_all(item.origin.text, "\r", "") == item.text;
      if (is_as_written && item.text.find_first_of("(=") != npos)
        scripts.push_back({&item.origin.file(), item.origin.text, name_scope()});
      continue;
    }
    const Resolver::Found found = find_file(use, item.text);
    if (found.file != nullptr) scripts.push_back({found.file, {}, name_scope()});
    if (found.file == nullptr && resolver_.is_in_game(item.text)) continue;
    if (found.file != nullptr || !is_like_any(fold_file_name(item.text), config_.schema->shipped_includes))
      resolver_.record(asked_by(use), "file", item.text, found.answer);
  }
}

Answer ConfigNames::find_image(const Use& use, std::string_view& noun, std::string_view& name) {
  if (name.starts_with('/')) {
    noun = "texture";
    name.remove_prefix(1);
    return resolver_.names.find(noun, name, name_scope());
  }
  if (const size_t colons = name.find("::"); colons != npos) {
    // Other words before the colons stand for what is drawn at run time.
    if (file_extension(name.substr(0, colons)) != "zip") return {};
    name = name.substr(0, colons);
  }
  const Resolver::Found found = find_file(use, name);
  const std::string folded = fold_file_name(name);
  if (found.file != nullptr || file_extension(name).empty() || resolver_.is_in_game(name)) return {};
  if (is_like_any(folded, resolver_.conventions.foreign_files)) {
    const std::vector<std::string_view> images = standard_names("image");
    const std::optional<Nearest> meant = nearest(folded, images);
    if (!meant || meant->distance > 1 || images[meant->index] == folded) return {};
    return {Match::absent, nullptr, std::string(images[meant->index])};
  }
  const std::vector<model::Skin>& skins = resolver_.car.skins();
  const bool in_a_skin = !config_.of_skin && std::ranges::any_of(skins, [&](const model::Skin& skin) {
    return resolver_.car.file(join_path(skin.path, name)).value != nullptr;
  });
  return in_a_skin ? Answer() : found.answer;
}

void ConfigNames::look_up(const Use& use) {
  const Resolver::Query asked = asked_by(use);
  const std::string_view noun = use.noun;
  std::string_view name = asked.text;
  if (noun == "mesh-or-input" && resolver_.is_input(name)) return;
  if (noun.starts_with("mesh") || noun == "node" || noun == "hidden") {
    resolver_.check_filter(asked, "node");
  } else if (noun == "material") {
    resolver_.check_filter(asked, "material");
  } else if (noun == "texture") {
    resolver_.check_filter(asked, "texture");
  } else if (noun == "input") {
    resolver_.record(asked, "input", name, resolver_.find_input(name));
  } else if (noun == "skin" || noun == "car-model") {
    resolver_.check_file_filter(asked, noun == "skin" ? "skin" : "model");
  } else if (noun == "animation-file") {
    resolver_.record(asked, "file", name, find_file(use, name, "animations").answer);
  } else if (noun == "image-file") {
    std::string_view looked_for = "file";
    Answer answer = find_image(use, looked_for, name);
    resolver_.record(asked, looked_for, name, std::move(answer));
  }
}

void ConfigNames::look_up_input_in_name(const Section& section) {
  const UseSite header = site_of(section.origin);
  if (header.file == nullptr || section.keys.contains("INPUT") || section.keys.contains("BIND_TO")) return;
  for (const std::string& prefix : resolver_.conventions.input_sections) {
    if (!section.name.starts_with(prefix)) continue;
    std::string_view input = std::string_view(section.name).substr(prefix.size());
    input = input.substr(0, input.find_last_not_of("0123456789_") + 1);
    // Anything may follow an input's name, and a name in mixed case is just a label.
    const auto starts_it = [input](const std::string& known) { return input.starts_with(known); };
    if (input != upper(input) || header.place.find(input) == npos ||
        std::ranges::any_of(resolver_.conventions.inputs, starts_it))
      continue;
    resolver_.record({input, header}, "input", input, resolver_.find_input(input));
  }
}

void ConfigNames::look_up_default_material(const Section& section) {
  const auto is_material = [](const Argument& argument) { return argument.parameter->names == "material"; };
  const auto selects = [](const Keys::value_type& key) {
    return key.second.origin.in_car() &&
           (key.first == "MATERIALS" || upper(key.first) == "MESHES" || misspelling("Materials", key.first));
  };
  if (section.standards.empty() || !section.origin.in_car() || config_.expansion.lacks_include ||
      std::ranges::any_of(section.arguments, is_material) || std::ranges::any_of(section.keys, selects))
    return;
  for (const auto& [templates, material] : resolver_.conventions.default_materials) {
    if (!like(section.standards.front()->name, templates) || std::exchange(default_looked_up_, true))
      continue;
    resolver_.record({material, site_of(section.origin)}, "default-material", material,
                     resolver_.names.find("material", material, name_scope()));
  }
}

void ConfigNames::look_up() {
  resolver_.names.work_for(name_scope().skin);
  for (const Use& use : uses_) {
    if (use.item->origin.in_car()) look_up(use);
  }
  for (const Section& section : config_.expansion.sections) {
    if (!section.active()) continue;
    look_up_input_in_name(section);
    look_up_default_material(section);
  }
}

std::vector<const model::Node*> ConfigNames::hidden() {
  resolver_.names.work_for(name_scope().skin);
  std::vector<const model::Node*> nodes;
  for (const Use& use : uses_) {
    if (use.noun != "hidden" || config_.of_skin || use.section->keys.contains("SKINS")) continue;
    const ParsedFilter parsed = parse_filter(use.item->text, resolver_.conventions.filter_properties);
    const std::vector<const model::Node*> selected = resolver_.names.select(parsed.filter);
    nodes.insert(nodes.end(), selected.begin(), selected.end());
  }
  return nodes;
}

}  // namespace scrutineer::csp
