#pragma once

#include <map>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "csp/names/filter.hpp"
#include "csp/names/lookup.hpp"
#include "scene/model/scene.hpp"

namespace scrutineer::csp {

/// Who makes or asks for a name.
struct NameScope {
  /// The config of a skin; null for the car's own, which holds for every skin.
  const model::File* skin = nullptr;
  /// For a split mesh and whoever asks for it: the config, and the section's place in it.
  const model::File* config = nullptr;
  size_t order = 0;
};

/// The names in a car's models, and those that configs and scripts add.
/// The nouns are node, mesh (a model's only), material, texture, shader and property (of a material).
class Names {
 public:
  Names() = default;
  Names(const Names&) = delete;
  Names& operator=(const Names&) = delete;

  void add_model(const model::Scene& scene, const NameScope& maker = {});
  void add(std::string_view noun, std::string name, const NameScope& maker = {});
  /// Any name that starts so may exist.
  void add_prefix(std::string_view noun, std::string prefix, const NameScope& maker = {});
  /// Any name at all may exist.
  void lose(model::Cause cause, const NameScope& maker = {});

  /// `?` in the pattern is any text.
  Answer find(std::string_view noun, std::string_view pattern, const NameScope& asker);

  /// The nodes that the filter selects, or for all that the files tell may select.
  std::vector<const model::Node*> select(const Filter& filter, bool by_material = false);
  /// It is made by a config or script, so select() knows nothing of it.
  bool may_be_made(std::string_view pattern);
  model::Cause incomplete(const NameScope& asker) const;

  /// The game loads one skin at a time, so each skin's config has limits of its own. Null is the car.
  void work_for(const model::File* skin) { account_ = &accounts_[skin]; }
  /// False once the limit on comparisons is reached.
  bool spend(size_t comparisons);
  /// False once the limit on searches for a near-miss among files or inputs is reached.
  bool spend_search() const;
  bool is_past_a_limit() const;

  /// Meshes are moved to other parents.
  bool rearranged = false;

 private:
  enum class Truth { no, maybe, yes };
  using Makers = std::vector<NameScope>;

  struct Known {
    std::map<std::string, Makers, std::less<>> names;
    std::map<std::string, Makers, std::less<>> prefixes;
  };

  struct Account {
    size_t comparisons = 0;
    size_t searches = 0;
  };

  bool is_past_limit(const model::File* skin) const;
  static bool is_visible(const NameScope& maker, const NameScope& asker);
  Truth test(const Filter& filter, const model::Node& node, bool by_material);
  Truth test_property(const Filter& filter, const model::Node& node);

  std::map<std::string_view, Known> known_;
  std::vector<const model::Scene*> scenes_;
  std::vector<std::string> made_;
  std::vector<std::pair<model::Cause, NameScope>> losses_;
  std::map<const model::File*, Account> accounts_;
  Account* account_ = &accounts_[nullptr];
  size_t all_comparisons_ = 0;
};

}  // namespace scrutineer::csp
