#pragma once

#include <cstdint>
#include <cstring>
#include <exception>
#include <string>
#include <unordered_map>
#include <vector>

#include "expr/arena.hpp"
#include "expr/type.hpp"

namespace scrutineer::expr {

struct Step;

/// Thrown when the step budget is spent.
struct OutOfSteps : std::exception {};

/// The state of evaluation for one target, on one thread.
class Context {
 public:
  struct Variable {
    Value value;
    /// Evaluated at first use.
    const Step* pending = nullptr;
  };

  /// Those of the definition that is being evaluated, or else those that add_variables() made.
  std::span<Variable> variables;
  std::vector<Value> params;
  /// The objects and failed look-ups that the result so far rests on.
  std::vector<Value> trail;
  /// Without it the trail stays as it is, and a failed look-up is merely absent. Only a finding needs more.
  bool is_tracing = true;

  /// What the target has worked out about its objects, for its own fields to read. May be null.
  const void* annotations = nullptr;

  /// Sees that there are at least so many.
  void add_variables(size_t count);

  /// Puts the value on the trail, if it belongs there.
  Value noted(Value value) {
    if (is_tracing) note(value);
    return value;
  }

  int64_t steps_left() const { return steps_left_; }
  void allow_steps(int64_t steps) { steps_left_ = steps; }
  void spend(size_t steps) {
    if ((steps_left_ -= static_cast<int64_t>(steps)) < 0) throw_out_of_steps();
  }

  /// Holds a value until release().
  template <typename T>
  T& keep(T value) {
    spend(sizeof(T));
    return arena().keep(std::move(value));
  }
  Value keep_text(std::string text);
  /// The text itself where it has no capital.
  Value lowered(std::string_view text);
  /// For at most Arena::largest_allocation bytes.
  template <typename T>
  std::span<const T> keep_copy(std::span<const T> few) {
    if (few.empty()) return {};
    return {
        static_cast<const T*>(std::memcpy(arena().allocate(few.size_bytes()), few.data(), few.size_bytes())),
        few.size()};
  }
  Value miss(Value within, std::string_view name) {
    return Absent{is_tracing ? &keep(Miss{within, name}) : nullptr};
  }
  /// What is kept now lives as long as the context, as while a cached field is computed.
  bool is_lasting() const { return lasting_depth_ > 0; }

  Arena::Mark mark() const { return scratch_.mark(); }
  void release(const Arena::Mark& mark) { scratch_.release(mark); }

  /// Computes a field once and keeps it as long as the context lives.
  Value cached(const Field& field, const void* self);

  /// The same for one of the CommonTerms, by its number. The rule that first asks for it pays the steps.
  template <typename Compute>
  Value common(size_t number, Compute compute) {
    if (number >= common_.size()) common_.resize(2 * number + 1);
    if (!common_[number]) {
      const LastingScope lasting(*this);
      const Value value = compute();
      common_[number] = value;
    }
    return *common_[number];
  }

 private:
  /// While one lives, what is kept outlasts release().
  class LastingScope {
   public:
    explicit LastingScope(Context& context) : depth_(++context.lasting_depth_) {}
    LastingScope(const LastingScope&) = delete;
    LastingScope& operator=(const LastingScope&) = delete;
    ~LastingScope() { --depth_; }

   private:
    int& depth_;
  };

  using Slot = std::pair<const Field*, const void*>;
  struct SlotHash {
    size_t operator()(const Slot& slot) const {
      return reinterpret_cast<uintptr_t>(slot.first) * 31 + reinterpret_cast<uintptr_t>(slot.second);
    }
  };

  Arena& arena() { return is_lasting() ? lasting_ : scratch_; }
  void note(Value value);
  [[noreturn]] static void throw_out_of_steps();

  std::vector<Variable> outermost_variables_;
  int64_t steps_left_ = INT64_MAX;
  int lasting_depth_ = 0;
  Arena scratch_;
  Arena lasting_;
  std::unordered_map<Slot, Value, SlotHash> cache_;
  std::vector<std::optional<Value>> common_;
};

}  // namespace scrutineer::expr
