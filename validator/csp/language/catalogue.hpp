#pragma once

#include <string_view>
#include <vector>

namespace scrutineer::csp {

/// A row of the catalogue of CSP's standard includes, whose own text may not be copied.
struct Standard {
  struct Parameter {
    std::string_view name;
    /// What its value names: mesh, material, image-file and so on.
    std::string_view names;
  };

  /// file, template, mixin, function, image or script.
  std::string_view kind;
  std::string_view file;
  std::string_view name;
  std::vector<Parameter> parameters;
  /// All that a file brings in, directly or not.
  std::vector<std::string_view> includes;
};

/// Read when first asked for.
const std::vector<Standard>& catalogue();

/// A template, mixin or function by its name; anything else by its path.
const Standard* find_standard(std::string_view kind, std::string_view name);
std::vector<std::string_view> standard_names(std::string_view kind);

}  // namespace scrutineer::csp
