#include "expr/list_builder.hpp"

#include "expr/list_index.hpp"
#include "expr/lists.hpp"

namespace scrutineer::expr {
namespace {

constexpr size_t steps_for_an_item = 4;  // So that the step budget bounds memory too.

}  // namespace

void ListBuilder::add_to_many(Value item) {
  if (many_.empty()) {
    many_.reserve(4 * most_few);
    many_.assign(few_.begin(), few_.end());
  }
  many_.push_back(item);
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
  List list{.incomplete = incomplete, .wider = wider, .lasting = context.keeps_for_good()};
  list.items = size_ > most_few ? context.keep(std::move(many_)) : context.keep_copy(items());
  if (size_ >= List::Index::fewest_items) list.index = &context.keep(List::Index());
  return &context.keep(list);
}

}  // namespace scrutineer::expr
