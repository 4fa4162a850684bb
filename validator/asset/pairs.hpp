#pragma once

#include <map>
#include <string>
#include <utility>

namespace scrutineer::views {

/// The old and the new thing of each name, in the order of the names. Either may be null.
template <typename T>
class Pairs {
 public:
  struct Pair {
    const T* before = nullptr;
    const T* after = nullptr;

    const T& either() const { return after != nullptr ? *after : *before; }
    bool has_both() const { return before != nullptr && after != nullptr; }
    const char* arrival() const { return before == nullptr ? "added" : "removed"; }
  };

  /// Things of one name pair up in the order in which they are added.
  void add(bool is_new, const std::string& name, const T& thing) {
    Pair& pair = pairs_[{name, seen_[{name, is_new}]++}];
    (is_new ? pair.after : pair.before) = &thing;
  }

  template <typename Visit>
  void each(Visit visit) const {
    for (const auto& [name, pair] : pairs_) visit(pair);
  }

 private:
  std::map<std::pair<std::string, size_t>, Pair> pairs_;
  std::map<std::pair<std::string, bool>, size_t> seen_;
};

}  // namespace scrutineer::views
