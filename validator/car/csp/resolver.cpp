#include "car/csp/resolver.hpp"

#include <algorithm>
#include <functional>
#include <utility>

#include "core/path.hpp"
#include "core/suggest.hpp"
#include "core/text.hpp"
#include "core/utf8.hpp"
#include "csp/values.hpp"

namespace scrutineer::csp {
namespace {

std::string nearest_name(std::string_view wanted, const std::vector<std::string_view>& names) {
  const std::optional<Nearest> found = nearest(wanted, names);
  return found ? std::string(names[found->index]) : "";
}

Answer among_file_names(std::string_view pattern, const std::vector<std::string_view>& names,
                        model::Cause unknown) {
  const std::string folded = fold_file_name(pattern);
  if (std::ranges::any_of(names,
                          [&](std::string_view name) { return matches(fold_file_name(name), folded); }))
    return {};
  return {Match::absent, unknown, nearest_name(pattern, names)};
}

bool narrows(const Filter& filter) {
  return filter.kind == Filter::Kind::all || filter.lod != 0 || std::ranges::any_of(filter.parts, narrows);
}

/// Of a name that was put together, the piece more likely to be wrong.
const UseSite& likely_slip(const Resolver::Query& asked, std::string_view name, const Answer& answer) {
  const std::string_view part = asked.part.place;
  if (asked.part.file == nullptr || asked.whole.place.find(name) != npos) return asked.whole;
  if (part.find(name) != npos) return asked.part;
  if (name.find(part) == npos) return asked.whole;
  const bool is_suspect =
      answer.meant.empty() ? part.size() * 2 >= name.size() : answer.meant.find(part) == npos;
  return is_suspect ? asked.part : asked.whole;
}

}  // namespace

Resolver::Resolver(const model::Car& of_car, const Conventions& by_conventions, Record& into)
    : car(of_car), conventions(by_conventions), record_(into) {
  for (const model::Loaded<model::Scene>& lod : car.lods()) {
    if (lod.value != nullptr) names.add_model(*lod.value);
    names.lose(lod.cause);
  }
}

/// An add-on replaces the car's config, so it must bring what its own config needs.
bool Resolver::is_left_out(std::string_view path) const {
  return car.folder->partial ||
         (car.folder->add_on && !is_within(lower(path), "extension") && !is_within(lower(path), "skins"));
}

Resolver::Found Resolver::find_file(std::string_view name, std::span<const std::string> folders) const {
  std::optional<std::string> first;
  const bool is_absolute = name.starts_with('/') || name.starts_with('\\') || name.find(':') != npos;
  for (const std::string& folder : folders) {
    const std::optional<std::string> path =
        is_absolute ? std::nullopt : confined_path(join_path(folder, name));
    if (!path) continue;
    const bool in_data =
        equals_ignoring_case(folder, "data") && is_within(lower(*path), "data") && *path != "data";
    if (const model::File* file = in_data ? car.data.find(path->substr(folder.size() + 1)) : nullptr)
      return {file};
    if (const model::File* file = car.file(*path).value) return {file};
    if (!first) first = path;
  }
  if (!first) return {nullptr, {Match::outside}};
  if (is_within(lower(*first), "data") && car.data_cause != nullptr)
    return {nullptr, {Match::absent, car.data_cause}};
  if (is_left_out(*first)) return {nullptr, {Match::absent, car.file(*first).cause}};
  std::vector<std::string_view> beside;
  if (names.spend_search()) {
    for (const model::File* file : car.folder->files.all()) {
      if (equals_ignoring_case(parent_path(file->path()), parent_path(*first)))
        beside.push_back(file->name());
    }
  }
  const std::string meant = nearest_name(file_name(*first), beside);
  const std::string folder(name.substr(0, name.find_last_of("/\\") + 1));
  return {nullptr, {Match::absent, nullptr, meant.empty() ? "" : folder + meant}};
}

bool Resolver::is_in_game(std::string_view name) const {
  return game != nullptr && std::ranges::any_of(conventions.game_folders, [&](const std::string& folder) {
           return game->find(join_path(folder, name)) != nullptr;
         });
}

Answer Resolver::find_skin(std::string_view pattern) const {
  std::vector<std::string_view> skins;
  for (const model::Skin& skin : car.skins()) skins.emplace_back(skin.name);
  return among_file_names(pattern, skins, car.file("skins/?").cause);
}

Answer Resolver::find_car_model(std::string_view pattern) const {
  if (is_like_any(fold_file_name(pattern), conventions.foreign_files)) return {};
  std::vector<std::string_view> models;
  for (const model::File* file : car.folder->files.all()) {
    if (file_extension(file->name()) != "kn5") continue;
    models.push_back(file->name());
    models.emplace_back(file->path());
  }
  const model::Loaded<model::Script> lods = car.script("lods.ini");
  if (lods.value == nullptr) return among_file_names(pattern, models, lods.cause);
  for (const model::Key& key : lods.value->keys()) {
    if (key.name() == "FILE") models.push_back(trim(key.value()));
  }
  return among_file_names(pattern, models, car.file("?").cause);
}

bool Resolver::is_input(std::string_view name) const {
  return std::ranges::any_of(conventions.inputs, [name](const std::string& input) {
    return like(name, input) || misspelling(input, name) == 0;
  });
}

Answer Resolver::find_input(std::string_view name) const {
  if (shared_inputs.contains(name) || is_like_any(name, conventions.inputs) || !names.spend_search())
    return {};
  std::vector<std::string_view> inputs(shared_inputs.begin(), shared_inputs.end());
  for (const std::string& input : conventions.inputs) {
    if (!has_wildcard(input)) inputs.emplace_back(input);
  }
  std::string meant = nearest_name(name, inputs);
  // HANDBREAK is two edits from HANDBRAKE, which is too far for so short a name.
  for (const std::string_view input : inputs) {
    if (meant.empty() && name.size() > 5 && input[0] == name[0] && std::ranges::is_permutation(input, name))
      meant = input;
  }
  if (meant.empty()) return {};
  return {equals_ignoring_case(name, meant) ? Match::other_case : Match::absent, nullptr, meant};
}

void Resolver::record(const Query& asked, std::string_view noun, std::string_view name, Answer answer) {
  UseSite site = answer.match == Match::found ? asked.whole : likely_slip(asked, name, answer);
  if (const size_t at = site.place.find(name); at != npos) {
    // The same text may stand twice in one filter, once within a longer name.
    const bool is_as_written = site.place == asked.text &&
                               std::less_equal()(asked.text.data(), name.data()) &&
                               std::less()(name.data(), asked.text.data() + asked.text.size());
    site.place = site.place.substr(is_as_written ? name.data() - asked.text.data() : at, name.size());
  }
  record_.add(Lookup{noun, std::string(name), std::move(site), std::move(answer), 0, asked.in_script});
}

bool Resolver::reaches_outside(const Filter& filter) const {
  return is_like_any(filter.property, conventions.foreign_roots) ||
         (filter.kind != Filter::Kind::negation &&
          std::ranges::any_of(filter.parts, [this](const Filter& part) { return reaches_outside(part); }));
}

void Resolver::check_filter(const Query& asked, std::string_view noun) {
  const ParsedFilter parsed = parse_filter(asked.text, conventions.filter_properties);
  const bool is_plain =
      parsed.flaw.empty() && parsed.filter.kind == Filter::Kind::name && parsed.filter.lod == 0;
  // A model's own names may hold anything.
  if (!is_plain && asked.text.find('?') == npos &&
      names.find(noun, asked.text, asked.name_scope).match == Match::found)
    return;
  if (!parsed.flaw.empty()) return record_flaw(asked, parsed.flaw);
  if (reaches_outside(parsed.filter) || !check_terms(parsed.filter, asked, noun) || !narrows(parsed.filter))
    return;
  const bool selects = !names.select(parsed.filter, noun == "material").empty();
  record(asked, "filter", asked.text,
         selects ? Answer() : Answer{Match::absent, names.incomplete(asked.name_scope)});
}

void Resolver::check_file_filter(const Query& asked, std::string_view noun) {
  const ParsedFilter parsed = parse_filter(asked.text, conventions.filter_properties);
  if (parsed.flaw.empty()) return check_file_terms(parsed.filter, asked, noun);
  record_flaw(asked, parsed.flaw);
}

void Resolver::record_flaw(const Query& asked, std::string_view flaw) {
  record_.add(
      Diagnostic{ProblemKind::bad_filter, asked.whole, std::string(asked.text), "", std::string(flaw)});
}

void Resolver::check_file_terms(const Filter& filter, const Query& asked, std::string_view noun) {
  if (filter.kind == Filter::Kind::property) return;
  for (const Filter& part : filter.parts) check_file_terms(part, asked, noun);
  if (filter.kind != Filter::Kind::name) return;
  const std::string_view pattern = filter.pattern;
  record(asked, noun, pattern,
         !names.spend(car.folder->files.all().size() * 10) ? Answer{Match::absent, causes::too_many}
         : noun == "skin"                                  ? find_skin(pattern)
                                                           : find_car_model(pattern));
}

bool Resolver::check_terms(const Filter& filter, const Query& asked, std::string_view noun) {
  if (filter.kind == Filter::Kind::name) return check_name(filter.pattern, asked, noun);
  if (filter.kind == Filter::Kind::property) {
    const std::string_view property = filter.property;
    if (property == "parent" || property == "child") {
      noun = "node";
    } else if (property == "material") {
      noun = "material";
    } else if (property == "texture" || property == "isTextureDefault") {
      noun = "texture";
    } else if (property == "shader") {
      noun = "shader";
    } else if (property == "materialProperty" || property == "materialResource" ||
               property == "isTextureSlotDefault") {
      noun = "property";
    } else {
      return true;
    }
    if (filter.parts.empty()) return check_name(filter.pattern, asked, noun);
  }
  bool all_known = true;
  for (const Filter& part : filter.parts) all_known = check_terms(part, asked, noun) && all_known;
  return all_known;
}

bool Resolver::check_name(std::string_view pattern, const Query& asked, std::string_view noun) {
  Answer answer = names.find(noun, pattern, asked.name_scope);
  const bool is_found = answer.match == Match::found;
  if (!is_found && is_like_any(std::string(noun) + ":" + std::string(pattern), conventions.foreign_names))
    return false;
  // CSP's shaders have properties that no model tells of.
  if (noun == "property" && answer.meant.empty()) return false;
  const bool is_in_models = is_found && !names.may_be_made(pattern);
  if (is_in_models && asked.wants_mesh && pattern == asked.text) {
    const Answer as_mesh = names.find("mesh", pattern, asked.name_scope);
    if (as_mesh.match == Match::absent) answer = {Match::only_null, as_mesh.unknown};
  }
  record(asked, noun, pattern, std::move(answer));
  return is_in_models;
}

}  // namespace scrutineer::csp
