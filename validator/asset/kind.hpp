#pragma once

#include <functional>

#include "asset/file_types.hpp"
#include "engine/target.hpp"

namespace scrutineer::asset {

/// A request to show what is in one file.
struct Inspection {
  const io::Tree& tree;
  const std::string& path;
  /// Picks the format asked for among those on offer, or the first. Throws UsageError.
  std::function<std::string(const std::vector<std::string_view>& formats)> choose_format;
  /// In place of the name of the file's folder.
  std::optional<std::string> id;
  /// Show a config as it is after its includes and templates.
  bool expand = false;
  /// As in engine::OpenOptions.
  std::shared_ptr<const io::Tree> game;
};

/// All that the workspace knows of a kind of asset.
struct Kind {
  engine::TargetKind target;
  sketch::FileTypes file_types;
  /// Empty for a file that is not of this kind. Throws ReadError.
  std::optional<std::string> (*inspect)(const Inspection& request) = nullptr;
};

/// A target that is just a model, with no checks or twin of its own.
template <typename Model>
struct PlainTarget : engine::Target {
  template <typename... Arguments>
  explicit PlainTarget(const expr::ObjectType& type, Arguments&&... arguments)
      : model(std::forward<Arguments>(arguments)...) {
    root = {&model, &type};
  }

  const Model model;
};

}  // namespace scrutineer::asset
