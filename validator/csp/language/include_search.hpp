#pragma once

#include <string>
#include <vector>

#include "csp/language/catalogue.hpp"
#include "csp/language/sources.hpp"

namespace scrutineer::csp {

/// Looks for one config's includes where CSP does.
class IncludeSearch {
 public:
  struct Folder {
    bool in_game = false;
    std::string path;
    bool operator==(const Folder&) const = default;
  };

  struct Found {
    Folder folder;
    const model::File* file = nullptr;
    /// Its row in the catalogue, which stands in for a file of the game that is not at hand.
    const Standard* standard = nullptr;
    /// Why it may exist all the same.
    model::Cause cause = nullptr;

    explicit operator bool() const { return file != nullptr || standard != nullptr; }
  };

  explicit IncludeSearch(Sources& sources);

  Found find(std::string_view name, const Folder& current);
  /// The standard include that the name is a slip for.
  static const Standard* near_miss(std::string_view name);

 private:
  Found find_in(const Folder& folder, std::string_view name) const;

  Sources& sources_;
  std::vector<Folder> folders_;
};

}  // namespace scrutineer::csp
