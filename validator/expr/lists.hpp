#pragma once

#include <optional>
#include <string>

#include "expr/context.hpp"

namespace scrutineer::expr {

/// A list or a range, seen alike.
class Items {
 public:
  explicit Items(Value list_or_range) {
    if (is<Range>(list_or_range)) {
      count(as<Range>(list_or_range));
    } else {
      list_ = as<const List*>(list_or_range);
      size_ = list_->items.size();
    }
  }

  size_t size() const { return size_; }
  Value operator[](size_t index) const {
    return list_ != nullptr ? list_->items[index] : Value(first_ + static_cast<double>(index));
  }
  const char* incomplete() const { return list_ != nullptr ? list_->incomplete : nullptr; }

 private:
  void count(Range range);

  const List* list_ = nullptr;
  double first_ = 0;
  size_t size_ = 0;
};

/// A list of numbers, booleans or texts that holds its own copy of them. No search changes it, so threads can
/// share it.
std::shared_ptr<const List> constant_list(std::vector<Value> items);

/// A text itself, or an object's name.
std::string_view name_of(Value item);

/// The first item of that name. A failed search of an incomplete list is unknown.
Value find_named(const List& list, std::string_view name, Context& context);

bool equal(Value a, Value b, Context& context);
Value contains(Value list_or_range, Value wanted, Context& context);

struct Hint {
  Value candidate;
  /// "Did you mean X?", or "X is a null."
  std::string sentence;
  /// The one name that could be meant, if there is just one.
  std::optional<std::string> sole_name;
  enum class Reason { other_kind, misspelling, only_candidate };
  Reason reason = Reason::misspelling;
};

/// What a failed look-up probably meant.
std::optional<Hint> hint_for(const Miss& miss, Context& context);

/// As a message shows it. A long text or list is cut unless `whole` is set.
std::string display(const Value& value, Context& context, bool whole = false);

}  // namespace scrutineer::expr
