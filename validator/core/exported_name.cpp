#include "core/exported_name.hpp"

#include <algorithm>
#include <map>
#include <vector>

#include "core/format.hpp"
#include "core/text.hpp"
#include "core/utf8.hpp"

namespace scrutineer {
namespace {

std::string_view before_last_digits(std::string_view name) {
  return name.substr(0, name.find_last_not_of("0123456789") + 1);
}

std::string_view without_copy_number(std::string_view name) {
  constexpr size_t digits = 3;
  const std::string_view stem = before_last_digits(name);
  return stem.ends_with('.') && stem.size() + digits == name.size() ? stem.substr(0, stem.size() - 1) : name;
}

std::string_view without_piece_number(std::string_view name) {
  constexpr std::string_view mark = "_SUB";
  const std::string_view stem = before_last_digits(name);
  return stem.ends_with(mark) && stem != name ? stem.substr(0, stem.size() - mark.size()) : name;
}

/// Each name once, in an order that the model's does not change, with its first place.
using Successors = std::map<std::string_view, size_t>;

Renaming renamed_to(const Successors& found, std::string_view before, std::string_view after) {
  constexpr size_t most_shown = 4;
  std::vector<std::string> shown;
  for (auto next = found.begin(); next != found.end() && shown.size() < most_shown; ++next)
    shown.push_back(shortened(next->first, 100));
  if (found.size() > most_shown) shown.push_back(formatted("{} more", found.size() - most_shown));
  std::string names = shown.back();
  shown.pop_back();
  if (!shown.empty()) names = join(shown, ", ") + " and " + names;
  return {found.begin()->second, found.size() == 1, formatted("{} {}{}", before, names, after)};
}

}  // namespace

std::optional<Renaming> renaming_of(std::string_view lost, std::span<const std::string_view> names) {
  const std::string_view object = without_piece_number(lost);
  const std::string_view original = without_copy_number(object);
  if (original.empty()) return std::nullopt;
  Successors pieces;
  Successors copies;
  Successors whole;
  Successors unnumbered;
  bool is_still_split = false;
  for (size_t i = 0; i < names.size(); ++i) {
    const std::string_view name = names[i];
    if (!name.starts_with(original)) continue;
    if (name == lost) return std::nullopt;
    const std::string_view its_object = without_piece_number(name);
    if (without_copy_number(its_object) != original) continue;
    const bool is_piece = its_object != name;
    const bool gained_number = object == original && its_object != original;
    if (is_piece && its_object == object) is_still_split = true;
    if (name.substr(its_object.size()) == lost.substr(object.size())) {
      if (gained_number) copies.emplace(name, i);
      if (its_object == original) unnumbered.emplace(name, i);
    } else if (object == lost && (its_object == lost || gained_number)) {
      pieces.emplace(name, i);
    } else if (name == object) {
      whole.emplace(name, i);
    }
  }
  if (!pieces.empty() && (is_still_split || copies.empty())) {
    return renamed_to(pieces, "The object has several materials, so ksEditor has split it into",
                      ". Name those, or give it one material.");
  }
  if (!copies.empty())
    return renamed_to(copies, "The model has", ": Blender adds such a number when a name is already taken.");
  if (!whole.empty() && !is_still_split)
    return renamed_to(whole, "The model has",
                      " in one piece: ksEditor adds _SUB only with several materials.");
  if (!unnumbered.empty())
    return renamed_to(unnumbered, "The model has", ", without the number that Blender gives a copy.");
  return std::nullopt;
}

}  // namespace scrutineer
