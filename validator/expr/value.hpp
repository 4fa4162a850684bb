#pragma once

#include <bit>
#include <concepts>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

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

static_assert(sizeof(void*) == sizeof(uint64_t), "Scrutineer needs a 64-bit system");

/// One of Absent, Unknown, bool, double, std::string_view, Object, const List* and Range. Whatever it points
/// to belongs to the host or the Context. Unlike a std::variant it is two words, and so is returned in
/// registers.
class Value {
 public:
  Value() = default;
  // NOLINTBEGIN(google-explicit-constructor): each is a value.
  Value(Absent absent) : Value(absent.miss, tag<Absent>) {}
  Value(Unknown unknown) : Value(unknown.cause, tag<Unknown>) {}
  Value(std::same_as<bool> auto truth) : content_(truth), tagged_(tag<bool>) {}
  Value(std::same_as<double> auto number) : content_(std::bit_cast<uint64_t>(number)), tagged_(tag<double>) {}
  Value(std::string_view text) : Value(text.data(), text.size() << tag_bits | tag<std::string_view>) {}
  Value(Object object) : Value(object.self, std::bit_cast<uint64_t>(object.type)) {}
  Value(const List* list) : Value(list, tag<const List*>) {}
  Value(const Range* range) : Value(range, tag<Range>) {}
  // NOLINTEND(google-explicit-constructor)

  template <typename T>
  bool holds() const {
    constexpr bool fills_the_word = std::same_as<T, Object> || std::same_as<T, std::string_view>;
    return (fills_the_word ? tagged_ & tag_mask : tagged_) == tag<T>;
  }

  /// Throws std::logic_error when it holds another kind.
  template <typename T>
  T get() const {
    if (!holds<T>()) refuse();
    if constexpr (std::same_as<T, bool>) {
      return content_ != 0;
    } else if constexpr (std::same_as<T, std::string_view>) {
      return {std::bit_cast<const char*>(content_), tagged_ >> tag_bits};
    } else if constexpr (std::same_as<T, Object>) {
      return {std::bit_cast<const void*>(content_), std::bit_cast<const ObjectType*>(tagged_)};
    } else if constexpr (std::same_as<T, Range>) {
      return *std::bit_cast<const Range*>(content_);
    } else {
      return std::bit_cast<T>(content_);
    }
  }

 private:
  static constexpr uint64_t tag_bits = 3;
  static constexpr uint64_t tag_mask = (1 << tag_bits) - 1;

  template <typename T>
  static constexpr uint64_t tag = std::same_as<T, Object>             ? 0
                                  : std::same_as<T, Absent>           ? 1
                                  : std::same_as<T, Unknown>          ? 2
                                  : std::same_as<T, bool>             ? 3
                                  : std::same_as<T, double>           ? 4
                                  : std::same_as<T, std::string_view> ? 5
                                  : std::same_as<T, const List*>      ? 6
                                                                      : 7;

  Value(const void* pointer, uint64_t tagged) : content_(std::bit_cast<uint64_t>(pointer)), tagged_(tagged) {}

  [[noreturn]] static void refuse();

  uint64_t content_ = 0;
  /// The kind is in the lowest bits. The others are a text's length or an object's type, which is aligned.
  uint64_t tagged_ = tag<Absent>;
};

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
bool is(Value value) {
  return value.holds<T>();
}

template <typename T>
T as(Value value) {
  return value.get<T>();
}

template <typename T>
std::optional<T> maybe(Value value) {
  return is<T>(value) ? std::optional(as<T>(value)) : std::nullopt;
}

inline bool is_present(Value value) { return !is<Absent>(value) && !is<Unknown>(value); }
inline bool is_true(Value value) { return is<bool>(value) && as<bool>(value); }

}  // namespace scrutineer::expr
