#include "expr/list_builder.hpp"

#include "expr/list_index.hpp"
#include "expr/lists.hpp"

namespace scrutineer::expr {
namespace {

constexpr size_t steps_for_an_item = 4;  // So that the step budget bounds memory too.

}  // namespace

void ListBuilder::spill(Value item) {
  if (spilled_.empty()) {
    spilled_.reserve(4 * inline_capacity);
    spilled_.assign(inline_.begin(), inline_.end());
  }
  spilled_.push_back(item);
  ++size_;
}

void ListBuilder::append(Value value, Context& context) {
  if (is<const List*>(value) || is<Range>(value)) {
    const Items more(value);
    context.spend(more.size() * steps_for_an_item);
    for (size_t i = 0; i < more.size(); ++i) add(more[i]);
    if (incomplete == nullptr) incomplete = more.incomplete();
  } else if (is_present(value)) {
    context.spend(steps_for_an_item);
    add(value);
  } else if (is<Unknown>(value) && incomplete == nullptr) {
    incomplete = as<Unknown>(value).cause;
  }
}

Value ListBuilder::keep(Context& context) {
  context.spend(size_ * steps_for_an_item);
  List list{.incomplete = incomplete, .wider = wider, .lasting = context.is_lasting()};
  list.items = size_ > inline_capacity ? context.keep(std::move(spilled_)) : context.keep_copy(items());
  if (size_ >= List::Index::fewest_items) list.index = &context.keep(List::Index());
  return &context.keep(list);
}

}  // namespace scrutineer::expr
