#pragma once

#include <string>
#include <vector>

#include "asset/file.hpp"

namespace scrutineer::packing {

/// What an INI, a script or a launcher's JSON file says of other files. Every key counts, known or not, since
/// CSP gains new ones with each version.
struct WrittenNames {
  /// As they are spelt, with `*` for a CSP variable. Most name no file.
  std::vector<std::string> paths;
  std::vector<std::string> fonts;
  /// It is a script, or holds one.
  bool runs_lua = false;
};

WrittenNames names_written_in(const model::File& file);

}  // namespace scrutineer::packing
