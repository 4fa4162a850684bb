#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace scrutineer::sketch {

struct Drawing;

struct BinaryFormat {
  std::string_view extension;
  /// Gives the bytes of a file, or throws UsageError. docs/rule-examples.md describes the outlines.
  std::string (*draw)(const Drawing&);
  bool packs_others = false;
};

/// A change to a file's bytes that a sketch asks for by one word.
struct Conversion {
  std::string_view word;
  std::string (*apply)(std::string bytes);
};

/// What a kind of asset adds to the sketch language.
struct FileTypes {
  std::vector<BinaryFormat> formats;
  std::vector<Conversion> conversions;
};

}  // namespace scrutineer::sketch
