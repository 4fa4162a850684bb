#include "csp/language/ended_sections.hpp"

#include <algorithm>

#include "csp/limits.hpp"

namespace scrutineer::csp {

void EndedSections::add(Section section) {
  if (sections_.size() >= limits::sections) stop_at_limit(section.origin, limits::sections, "sections");
  key_count_ += section.keys.size();
  sections_.push_back(std::move(section));
}

std::optional<HostFunctions::Texts> EndedSections::find(std::string_view section, std::string_view key,
                                                        std::string_view item) const {
  const auto is_wanted = [item](const Item& held) { return matches(held.text, item); };
  for (const Section& ended : sections_) {
    if (!matches(ended.name, section)) continue;
    for (const auto& [name, held] : ended.keys) {
      if (!matches(name, key) || (item != "?" && std::ranges::none_of(held.value, is_wanted))) continue;
      Texts texts;
      for (const Item& each : held.value) texts.push_back(each.text);
      return texts;
    }
  }
  return std::nullopt;
}

size_t EndedSections::count(std::string_view section, std::string_view key) const {
  size_t found = 0;
  for (const Section& ended : sections_) {
    if (matches(ended.name, section))
      found +=
          std::ranges::count_if(ended.keys, [key](const auto& held) { return matches(held.first, key); });
  }
  return found;
}

size_t EndedSections::set(std::string_view section, std::string_view key, const std::optional<Texts>& value) {
  Value items;
  for (const std::string& text : value.value_or(Texts())) items.push_back({text});
  const auto is_wanted = [key](const auto& held) { return matches(held.first, key); };
  size_t changed = 0;
  Section* last = nullptr;
  for (Section& ended : sections_) {
    if (!matches(ended.name, section)) continue;
    last = &ended;
    if (!value) changed += std::erase_if(ended.keys, is_wanted);
    for (auto& held : ended.keys) {
      if (!is_wanted(held)) continue;
      held.second.value = items;
      ++changed;
    }
  }
  if (changed > 0 || !value || key.find('?') != std::string_view::npos ||
      section.find('?') != std::string_view::npos)
    return changed;
  if (last == nullptr) last = &sections_.emplace_back(Section{.name = std::string(section)});
  last->keys[std::string(key)].value = std::move(items);
  ++key_count_;
  return 1;
}

std::optional<HostFunctions::Texts> EndedSections::read(std::string_view path) const {
  return reader_ ? reader_(path) : std::nullopt;
}

}  // namespace scrutineer::csp
