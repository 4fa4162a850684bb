#pragma once

#include <string>
#include <vector>

#include "core/location.hpp"
#include "workspace/settings/scope.hpp"

// The calls that show what is in files, and judge nothing. Each throws UsageError.
namespace scrutineer::workspace {

struct QueryRow {
  Location location;
  std::string subject;
  std::string value;
};

/// The value of an expression for each subject in the scope.
std::vector<QueryRow> query(const Scope& scope, std::string_view subject, std::string_view expression);

struct InspectRequest {
  std::string path;
  /// By default the first that the kind of file has.
  std::optional<std::string> format;
  std::optional<std::string> car_id;
  /// Shows a CSP config after its includes, variables and templates.
  bool expand = false;
  /// As in Overrides. Without it, the settings of the file's folder may name the game.
  std::optional<std::string> game;
};

/// What is in one file.
std::string inspect(const io::FileSystem& disk, const InspectRequest& request);

struct ExtractRequest {
  std::string package;  ///< Empty to look in AC_EVO_KSPKG and the Steam folders.
  std::string out;
  std::string layouts;  ///< A CSV that overrides slugs and lengths, or empty.
};

struct Extracted {
  std::vector<io::NewFile> files;
  std::string summary;
  /// An entry was damaged, or a length needs checking.
  bool failed = false;
};

/// The rosters, track outlines and setup ranges of an Evo package.
Extracted extract_evo(const io::FileSystem& files, const ExtractRequest& request);

}  // namespace scrutineer::workspace
