#pragma once

#include <optional>
#include <span>
#include <string_view>
#include <variant>

namespace scrutineer::expr {

struct List;
struct Miss;
struct ObjectType;

/// Known not to be there.
struct Absent {
  const Miss* miss = nullptr;
};

/// Cannot be known. It spreads through whatever needs it.
struct Unknown {
  const char* cause = nullptr;
};

/// Something of the host's, seen through its table of fields.
struct Object {
  const void* self = nullptr;
  const ObjectType* type = nullptr;
};

/// Whole numbers, both ends included, never stored one by one.
struct Range {
  double first = 0;
  double last = 0;
};

/// Whatever it points to belongs to the host or the Context.
using Value = std::variant<Absent, Unknown, bool, double, std::string_view, Object, const List*, Range>;

/// A look-up that failed, kept so that a finding can say what was probably meant.
struct Miss {
  Value within;  ///< A list or an object.
  std::string_view name;
};

struct List {
  std::span<const Value> items;
  /// Why there may be further items.
  const char* incomplete = nullptr;
  /// Items of another kind, among which a name may have been meant: all nodes, for a list of meshes.
  const List* wider = nullptr;

  /// Lives as long as its context, so that its address identifies it.
  bool lasting = false;

  /// For a list that is long enough to be worth one.
  struct Index;
  Index* index = nullptr;
};

template <typename T>
bool is(const Value& value) {
  return std::holds_alternative<T>(value);
}

/// Throws when it holds another kind.
template <typename T>
T as(const Value& value) {
  return std::get<T>(value);
}

template <typename T>
std::optional<T> maybe(const Value& value) {
  return is<T>(value) ? std::optional(as<T>(value)) : std::nullopt;
}

inline bool is_present(const Value& value) { return !is<Absent>(value) && !is<Unknown>(value); }
inline bool is_true(const Value& value) { return is<bool>(value) && as<bool>(value); }

}  // namespace scrutineer::expr
