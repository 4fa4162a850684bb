#include "csp/names/names.hpp"

#include <algorithm>
#include <span>

#include "core/exported_name.hpp"
#include "core/suggest.hpp"
#include "core/text.hpp"
#include "csp/values.hpp"

namespace scrutineer::csp {
namespace {

constexpr size_t most_comparisons = 20'000'000;
/// Only bounds the time for a stranger's car: thousands of real skins stay below it.
constexpr size_t most_comparisons_of_all_skins = 20 * most_comparisons;
constexpr size_t most_searches = 1'000;
/// What finding the distance between two names costs, in comparisons.
constexpr size_t for_a_near_miss = 10;

bool is_later(const NameScope& maker, const NameScope& asker) {
  return maker.config != nullptr && maker.config == asker.config && maker.order > asker.order;
}

}  // namespace

void Names::add_model(const model::Scene& scene, const NameScope& maker) {
  const auto put = [&](Known& known, const std::string& name) {
    Makers& makers = known.names[name];
    if (makers.empty() || makers.back().skin != maker.skin) makers.push_back(maker);
  };
  if (std::ranges::count(scenes_, &scene) == 0) scenes_.push_back(&scene);
  if (!spend(scene.nodes.size())) return;
  Known& nodes = known_["node"];
  Known& meshes = known_["mesh"];
  for (const model::Node& node : scene.nodes) {
    put(nodes, node.name());
    if (node.mesh != nullptr) put(meshes, node.name());
  }
  for (const model::Texture& texture : scene.textures) put(known_["texture"], texture.read->name);
  for (const model::Material& material : scene.materials) {
    put(known_["material"], material.read->name);
    put(known_["shader"], material.read->shader);
    for (const formats::Kn5Property& property : material.read->properties)
      put(known_["property"], property.name);
    for (const formats::Kn5Sampler& sampler : material.read->samplers) {
      put(known_["texture"], sampler.texture);
      put(known_["property"], sampler.name);
    }
  }
}

void Names::add(std::string_view noun, std::string name, const NameScope& maker) {
  Makers& makers = known_[noun].names[name];
  if (makers.empty()) made_.push_back(std::move(name));
  if (makers.empty() || makers.back().skin != maker.skin) makers.push_back(maker);
}

void Names::add_prefix(std::string_view noun, std::string prefix, const NameScope& maker) {
  known_[noun].prefixes[std::move(prefix)].push_back(maker);
}

void Names::lose(model::Cause cause, const NameScope& maker) {
  if (cause != nullptr && incomplete(maker) == nullptr) losses_.emplace_back(cause, maker);
}

bool Names::is_visible(const NameScope& maker, const NameScope& asker) {
  return maker.skin == nullptr || asker.skin == nullptr || maker.skin == asker.skin;
}

model::Cause Names::incomplete(const NameScope& asker) const {
  // What one skin has lost does not excuse the car's config, which every other skin uses too.
  const auto found = std::ranges::find_if(losses_, [&](const auto& loss) {
    return loss.second.skin == nullptr || loss.second.skin == asker.skin;
  });
  if (found != losses_.end()) return found->first;
  return is_past_limit(nullptr) || is_past_limit(asker.skin) ? causes::too_many : nullptr;
}

bool Names::spend(size_t comparisons) {
  if (account_->comparisons > most_comparisons) return false;
  account_->comparisons += comparisons;
  all_comparisons_ += comparisons;
  return account_->comparisons <= most_comparisons && all_comparisons_ <= most_comparisons_of_all_skins;
}

bool Names::spend_search() const { return ++account_->searches <= most_searches; }

bool Names::is_past_limit(const model::File* skin) const {
  const auto found = accounts_.find(skin);
  return all_comparisons_ > most_comparisons_of_all_skins ||
         (found != accounts_.end() && found->second.comparisons > most_comparisons);
}

bool Names::is_past_a_limit() const {
  return std::ranges::any_of(accounts_, [this](const auto& account) { return is_past_limit(account.first); });
}

Answer Names::find(std::string_view noun, std::string_view pattern, const NameScope& asker) {
  work_for(asker.skin);
  const Known& known = known_[noun];
  const auto sees = [&](const Makers& makers) {
    return std::ranges::any_of(makers, [&](const NameScope& maker) { return is_visible(maker, asker); });
  };
  const std::string_view start = pattern.substr(0, pattern.find('?'));
  bool made_later = false;
  for (auto entry = known.names.lower_bound(start);
       entry != known.names.end() && entry->first.starts_with(start) && spend(1); ++entry) {
    if (!matches(entry->first, pattern) || !sees(entry->second)) continue;
    if (!is_later(entry->second.front(), asker)) return {};
    made_later = true;
  }
  Answer answer{made_later ? Match::made_later : Match::absent, incomplete(asker)};
  if (made_later || !spend(known.prefixes.size() + known.names.size() * for_a_near_miss))
    return {answer.match, incomplete(asker)};
  const std::string lowered = lower(pattern);
  std::vector<std::string_view> candidates;
  for (const auto& [name, makers] : known.names) {
    if (!sees(makers)) continue;
    if (matches(lower(name), lowered))
      return noun == "texture" ? Answer() : Answer{Match::other_case, answer.unknown, name};
    if (answer.unknown == nullptr) candidates.emplace_back(name);
  }
  for (const auto& [prefix, makers] : known.prefixes) {
    const bool fits =
        start.starts_with(prefix) || (start.size() < pattern.size() && prefix.starts_with(start));
    if (fits && sees(makers)) return {Match::absent, causes::run_time};
  }
  if (const std::optional<Renaming> renamed = renaming_of(pattern, candidates); renamed && renamed->sole) {
    answer.meant = candidates[renamed->index];
  } else if (const std::optional<Nearest> meant = nearest(pattern, candidates)) {
    answer.meant = candidates[meant->index];
  }
  return answer;
}

bool Names::may_be_made(std::string_view pattern) {
  return !spend(made_.size()) ||
         std::ranges::any_of(made_, [pattern](const std::string& name) { return matches(name, pattern); });
}

std::vector<const model::Node*> Names::select(const Filter& filter, bool by_material) {
  std::vector<const model::Node*> selected;
  for (const model::Scene* scene : scenes_) {
    for (const model::Node& node : scene->nodes) {
      if (!spend(1)) return selected;
      if (test(filter, node, by_material) != Truth::no) selected.push_back(&node);
    }
  }
  return selected;
}

Names::Truth Names::test(const Filter& filter, const model::Node& node, bool by_material) {
  if (!spend(1)) return Truth::maybe;
  const auto negated = [](Truth truth) { return static_cast<Truth>(2 - static_cast<int>(truth)); };
  if (filter.kind == Filter::Kind::property) return test_property(filter, node);
  if (filter.kind == Filter::Kind::name) {
    if (by_material && node.material == nullptr) return Truth::no;
    if (!matches(by_material ? node.material->read->name : node.name(), filter.pattern)) return Truth::no;
    if (filter.lod == 0) return Truth::yes;
    return !node.scene->lod ? Truth::maybe : *node.scene->lod == filter.lod - 'A' ? Truth::yes : Truth::no;
  }
  Truth result = test(filter.parts.front(), node, by_material);
  if (filter.kind == Filter::Kind::negation) return negated(result);
  for (const Filter& part : std::span(filter.parts).subspan(1)) {
    const Truth next = test(part, node, by_material);
    result = filter.kind == Filter::Kind::all ? std::min(result, next)
             : filter.kind == Filter::Kind::any
                 ? std::max(result, next)
                 : std::max(std::min(result, negated(next)), std::min(negated(result), next));
  }
  return result;
}

Names::Truth Names::test_property(const Filter& filter, const model::Node& node) {
  const std::string_view property = filter.property;
  const std::string_view pattern = filter.pattern;
  if (property == "material") {
    if (!filter.parts.empty()) return test(filter.parts.front(), node, true);
    return node.material != nullptr && matches(node.material->read->name, pattern) ? Truth::yes : Truth::no;
  }
  if (property == "lod" && pattern.size() == 1 && node.scene->lod) {
    const int wanted = is_digit(pattern[0]) ? pattern[0] - '0' : to_lower(pattern[0]) - 'a';
    return wanted < 0 || wanted > 9 ? Truth::maybe : wanted == *node.scene->lod ? Truth::yes : Truth::no;
  }
  if (property == "parent" && !rearranged && node.scene->lod) {
    // Whether it looks further up than one step is not documented, and the game adds nodes above the root.
    for (const model::Node* above = node.parent; above != nullptr; above = above->parent) {
      if (test(filter.parts.front(), *above, false) != Truth::no) return Truth::maybe;
    }
    return Truth::no;
  }
  // Configs change shaders and textures, and the rest is known only in the game.
  return Truth::maybe;
}

}  // namespace scrutineer::csp
