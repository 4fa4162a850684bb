#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "expr/type.hpp"
#include "model/discovery.hpp"

namespace scrutineer::model {
class Car;
}

namespace scrutineer::facts {

struct OpenOptions {
  std::optional<bool> partial;
  std::optional<std::string> car_id;
  std::span<const model::Place> neighbours;
  std::span<const std::string> untracked;
};

/// A place, opened for rules to look at.
struct Target {
  std::shared_ptr<void> owner;
  expr::Object root;
  /// For findings that have no better place.
  Location anchor;
  std::vector<std::string> remarks;
  /// Set where there are INI files for the schemas to describe.
  model::Car* car = nullptr;
  /// The same target as another reader would see it, if that differs: a car by its data.acd.
  std::function<std::optional<Target>()> twin;
};

struct TargetKind {
  model::Place::Kind kind;
  std::string_view noun;
  const expr::ObjectType& (*type)();
  Target (*open)(const model::Place& place, const OpenOptions& options);
};

std::span<const TargetKind> target_kinds();
const TargetKind& kind_of(const model::Place& place);

/// What `each` can name: a list, given as an expression on the target.
struct Subject {
  std::string_view name;
  model::Place::Kind target;
  std::string_view expression;
};

std::span<const Subject> subjects();

Target open_car(const model::Place& place, const OpenOptions& options);
Target open_archive(const model::Place& place, const OpenOptions& options);
Target open_lap(const model::Place& place, const OpenOptions& options);
Target open_evo_package(const model::Place& place, const OpenOptions& options);
const expr::ObjectType& archive_type();
const expr::ObjectType& lap_type();
const expr::ObjectType& evo_type();

}  // namespace scrutineer::facts
