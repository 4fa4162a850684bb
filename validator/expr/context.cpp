#include "expr/context.hpp"

#include <algorithm>
#include <utility>

#include "core/text.hpp"

namespace scrutineer::expr {

void Context::add_variables(size_t count) {
  if (count > outermost_variables_.size()) outermost_variables_.resize(count);
  variables = outermost_variables_;
}

void Context::throw_out_of_steps() { throw OutOfSteps(); }

void Context::note(Value value) {
  if (const auto object = maybe<Object>(value)) {
    const auto latest = trail.empty() ? std::nullopt : maybe<Object>(trail.back());
    if (latest && latest->self == object->self && latest->type == object->type) return;
  } else if (!is<Absent>(value) || as<Absent>(value).miss == nullptr) {
    return;
  }
  trail.push_back(value);
}

Value Context::keep_text(std::string text) {
  spend(text.size() + sizeof(std::string));
  if (text.size() > Arena::largest_allocation) return std::string_view(keep(std::move(text)));
  char* copy = arena().allocate(text.size());
  return std::string_view(copy, text.copy(copy, text.size()));
}

Value Context::lowered(std::string_view text) {
  if (std::ranges::all_of(text, [](char c) { return c == to_lower(c); })) return text;
  return keep_text(lower(text));
}

Value Context::cached(const Field& field, const void* self) {
  if (const auto found = cache_.find({&field, self}); found != cache_.end()) return found->second;
  // The host's own work is bounded by its files, and is not the rule's to pay for.
  const int64_t steps = std::exchange(steps_left_, INT64_MAX);
  const LastingScope lasting(*this);
  const Value value = field.get(self, *this, nullptr);
  steps_left_ = steps;
  return cache_[{&field, self}] = value;
}

}  // namespace scrutineer::expr
