#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "workspace/editor/diagnostic.hpp"
#include "workspace/settings/scope.hpp"

namespace scrutineer::workspace {

/// The cars whose files an editor has open, with its unsaved text laid over the disk. It writes nothing.
/// Paths are as `scope.files.absolute` gives them. Bad files and settings are diagnostics, never exceptions.
class Session {
 public:
  /// The scope's paths are not used.
  explicit Session(Scope scope);
  ~Session();

  /// These only take note, and update() does the work.
  void set_text(const std::string& path, std::string text);
  void close(const std::string& path);
  /// `is_told` is for a change that the editor has reported, which may have made a car of some folder.
  void look_at_disk(bool is_told);

  /// What an update has to tell. It says nothing of the cars that it left alone.
  struct News {
    /// By path. Each open file of a car has a list, also when nothing is wrong with it; another file has none
    /// then.
    std::map<std::string, std::optional<std::vector<Diagnostic>>> diagnostics;
    /// For a car where they have changed: its verdict's gaps and waivers, and the remarks on its settings.
    std::vector<std::string> caveats;
  };

  /// Checks each car that has changed.
  News update();

  struct Hover {
    Span span;
    std::string markdown;
  };
  struct Completion {
    Span replaces;
    std::vector<Suggestion> items;
  };

  /// Call update() between a change and any of these.
  std::optional<Hover> hover(const std::string& path, Position position);
  Completion completion(const std::string& path, Position position);
  std::optional<Spot> definition(const std::string& path, Position position);

 private:
  struct State;

  std::unique_ptr<State> state_;
};

/// Every file, section and key that the schemas describe, as a Markdown page. Throws UsageError.
std::string ini_reference(const Scope& scope);

}  // namespace scrutineer::workspace
