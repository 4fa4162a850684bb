#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace scrutineer::workspace {

inline constexpr std::string_view settings_file_name = "scrutineer.ini";

/// One `key = value` of a settings file.
struct Setting {
  std::string section;
  std::string key;
  std::string value;
  std::string file;  ///< Absolute.
  std::string shown_file;
  int line = 0;

  /// Throws a UsageError that says where this line is.
  [[noreturn]] void refuse(std::string_view reason) const;
};

/// In the order written, repeated keys included. Throws UsageError with file and line.
std::vector<Setting> parse_settings(const std::string& file, const std::string& shown_file,
                                    std::string_view bytes);

}  // namespace scrutineer::workspace
