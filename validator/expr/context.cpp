#include "expr/context.hpp"

#include <utility>

namespace scrutineer::expr {

Value Context::keep_text(std::string text) {
  spend(text.size() + sizeof(std::string));
  if (text.size() > Pile::largest_piece) return std::string_view(keep(std::move(text)));
  char* copy = pile().take(text.size());
  return std::string_view(copy, text.copy(copy, text.size()));
}

Value Context::keep_list(List list) {
  spend(list.items.size() * 4);
  list.lasting = lasting_depth_ > 0;
  return static_cast<const List*>(&keep(std::move(list)));
}

Value Context::miss(const Value& within, std::string_view name) { return Absent{&keep(Miss{within, name})}; }

Value Context::cached(const Field& field, const void* self) {
  if (const auto found = cache_.find({&field, self}); found != cache_.end()) return found->second;
  // The host's own work is bounded by its files, and is not the rule's to pay for.
  const int64_t steps = std::exchange(steps_left_, INT64_MAX);
  ++lasting_depth_;
  const Value value = field.get(self, *this, nullptr);
  --lasting_depth_;
  steps_left_ = steps;
  return cache_[{&field, self}] = value;
}

}  // namespace scrutineer::expr
