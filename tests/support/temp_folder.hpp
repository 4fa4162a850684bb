#pragma once

#include <string>
#include <string_view>

namespace scrutineer::testing {

/// A new folder that is removed with the object.
class TempFolder {
 public:
  TempFolder();
  TempFolder(const TempFolder&) = delete;
  TempFolder& operator=(const TempFolder&) = delete;
  ~TempFolder();

  std::string path(const std::string& relative = "") const;
  /// Creates folders as needed, and returns the file's whole path.
  std::string write(const std::string& relative, std::string_view bytes) const;
  std::string read(const std::string& relative) const;
  bool has(const std::string& relative) const;
  void remove(const std::string& relative) const;

 private:
  std::string path_;
};

}  // namespace scrutineer::testing
