#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace scrutineer::testing {

struct PackedFile {
  enum class Kind { file, folder, link };
  /// Stored as it is, however wrong.
  std::string name;
  /// For a link, its target.
  std::string bytes;
  Kind kind = Kind::file;
};

/// Every file under a folder on disk, named from `top` down.
std::vector<PackedFile> files_under(const std::string& folder, const std::string& top);

/// The bytes of a zip archive. `options` are libarchive's, such as "compression=store"; with
/// "encryption=zipcrypt" the password is "secret".
std::string zip_of(const std::vector<PackedFile>& files, const std::string& options = "hdrcharset=UTF-8");

/// The bytes of a solid 7z archive.
std::string seven_zip_of(const std::vector<PackedFile>& files);

/// The bytes of a RAR 5 archive of plain files, uncompressed.
std::string rar_of(const std::vector<PackedFile>& files);

/// Such an archive of files of zeros, as a sparse file.
void write_rar_of_zeros(const std::string& path, const std::vector<uint64_t>& sizes);

}  // namespace scrutineer::testing
