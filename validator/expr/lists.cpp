#include "expr/lists.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>

#include "core/exported_name.hpp"
#include "core/format.hpp"
#include "core/path.hpp"
#include "core/suggest.hpp"
#include "core/text.hpp"
#include "core/utf8.hpp"
#include "expr/list_index.hpp"

namespace scrutineer::expr {

namespace {

bool folds_case(const List& list) {
  return !list.items.empty() && is<Object>(list.items[0]) && as<Object>(list.items[0]).type->folds_case;
}

void build_index(const List& list) {
  List::Index& index = *list.index;
  const bool folded = folds_case(list);
  if (folded) index.folded_names.reserve(list.items.size());  // The table will point into it.
  if (!is<double>(list.items[0])) index.names.reserve(list.items.size());
  for (const Value& item : list.items) {
    if (!is<double>(item)) {
      const std::string_view name = name_of(item);
      index.names.emplace(folded ? index.folded_names.emplace_back(fold_file_name(name)) : name, &item);
    } else if (!std::isnan(as<double>(item))) {
      index.sorted_numbers.push_back(as<double>(item));
    }
  }
  std::ranges::sort(index.sorted_numbers);
  index.is_built = true;
}

/// Null while scanning is still cheaper.
const List::Index* index_of(const List& list, Context& context) {
  constexpr int scans_worth_an_index = 8;
  if (list.index != nullptr && list.index->is_built) return list.index;
  context.spend(list.items.size());
  if (list.index == nullptr || ++list.index->searches < scans_worth_an_index) return nullptr;
  build_index(list);
  return list.index;
}

const Value* search(const List& list, std::string_view name, Context& context) {
  const bool folded = folds_case(list);
  if (const List::Index* index = index_of(list, context))
    return folded ? find_or_null(index->names, fold_file_name(name)) : find_or_null(index->names, name);
  for (const Value& item : list.items) {
    const std::string_view own = name_of(item);
    if (own.size() == name.size() && (folded ? is_same_file_name(own, name) : own == name)) return &item;
  }
  return nullptr;
}

Value field_of(const Object& object, std::string_view name, Context& context) {
  const Field* field = object.type->find(name);
  return field == nullptr ? Absent{} : field->get(object.self, context, nullptr);
}

std::optional<Hint> hint_in_list(const List& list, std::string_view name, Context& context) {
  context.spend(list.items.size());
  std::vector<std::string_view> names(list.items.size());
  std::transform(list.items.begin(), list.items.end(), names.begin(), name_of);
  // The names in a model mind their case. Those of files, which no exporter changes, do not.
  if (std::optional<Renaming> renamed = folds_case(list) ? std::nullopt : renaming_of(name, names)) {
    return Hint{list.items[renamed->index], std::move(renamed->sentence),
                renamed->sole ? std::optional(std::string(names[renamed->index])) : std::nullopt,
                Hint::Reason::other_kind};
  }
  if (const Value* other = list.wider == nullptr ? nullptr : search(*list.wider, name, context)) {
    const Value kind = field_of(as<Object>(*other), "kind", context);
    return Hint{*other, formatted("{} is a {}.", display(*other, context), display(kind, context)),
                std::nullopt, Hint::Reason::other_kind};
  }
  std::optional<Nearest> found = nearest(name, names);
  // Prose after a name becomes part of it.
  if (const size_t space = name.find(' '); !found && space != std::string_view::npos) {
    const auto first_word = std::find(names.begin(), names.end(), name.substr(0, space));
    if (first_word != names.end())
      found = Nearest{.index = static_cast<size_t>(first_word - names.begin()), .sole = false};
  }
  const Hint::Reason reason = found ? Hint::Reason::misspelling : Hint::Reason::only_candidate;
  const bool only_candidate = names.size() == 1 && file_extension(name) == file_extension(names[0]);
  if (!found && only_candidate && !is_sibling(name, names[0])) found = Nearest{.sole = false};
  if (!found) return std::nullopt;
  const std::string meant(names[found->index]);
  return Hint{list.items[found->index], formatted("Did you mean {}?", shortened(meant, 100)),
              found->sole ? std::optional(meant) : std::nullopt, reason};
}

}  // namespace

void Items::count(Range range) {
  constexpr double longest = std::min(1e15, static_cast<double>(SIZE_MAX));
  first_ = range.first;
  size_ =
      range.last >= range.first ? static_cast<size_t>(std::min(longest, range.last - range.first + 1)) : 0;
}

std::shared_ptr<const List> constant_list(std::vector<Value> items) {
  struct Constant {
    std::vector<Value> items;
    std::vector<std::string> texts;
    List::Index index;
    List list;
  };
  const auto constant = std::make_shared<Constant>(Constant{.items = std::move(items)});
  constant->texts.reserve(constant->items.size());  // The items will point into it.
  for (Value& item : constant->items) {
    if (is<std::string_view>(item))
      item = std::string_view(constant->texts.emplace_back(as<std::string_view>(item)));
  }
  constant->list.items = constant->items;
  if (constant->items.size() >= List::Index::fewest_items) {
    constant->list.index = &constant->index;
    build_index(constant->list);
  }
  return {constant, &constant->list};
}

std::string_view name_of(Value item) {
  if (const auto text = maybe<std::string_view>(item)) return *text;
  const auto object = maybe<Object>(item);
  return object && object->type->name_of != nullptr ? object->type->name_of(object->self) : "";
}

Value find_named(const List& list, std::string_view name, Context& context) {
  if (const Value* found = search(list, name, context)) return *found;
  if (list.incomplete != nullptr) return Unknown{list.incomplete};
  return context.miss(&list, name);
}

bool equal(Value a, Value b, Context& context) {
  if (is<std::string_view>(a)) {
    context.spend(as<std::string_view>(a).size() / 64);
    return as<std::string_view>(a) == maybe<std::string_view>(b);
  }
  if (is<double>(a)) return as<double>(a) == maybe<double>(b);
  if (is<bool>(a)) return as<bool>(a) == maybe<bool>(b);
  if (!is<Object>(a) || !is<Object>(b)) return false;
  const auto left = as<Object>(a);
  const auto right = as<Object>(b);
  if (left.self == right.self || left.type->as_number.empty()) return left.self == right.self;
  // Two keys are equal when their values are, piece by piece: as numbers where they are numbers.
  const auto pieces = [&](const Object& object) {
    return split(as<std::string_view>(field_of(object, object.type->as_text, context)), ',');
  };
  const auto same = [](std::string_view x, std::string_view y) {
    return x == y || (parse_number(trim(x)) && parse_number(trim(x)) == parse_number(trim(y)));
  };
  return std::ranges::equal(pieces(left), pieces(right), same);
}

Value contains(Value list_or_range, Value wanted, Context& context) {
  const auto number = maybe<double>(wanted);
  if (const auto range = maybe<Range>(list_or_range)) {
    return *number >= range->first && *number <= range->last && *number == std::floor(*number);
  }
  const List& list = *as<const List*>(list_or_range);
  bool found = false;
  if (const auto text = maybe<std::string_view>(wanted)) {
    found = search(list, *text, context) != nullptr;
  } else if (const List::Index* index = number ? index_of(list, context) : nullptr) {
    found = !std::isnan(*number) &&
            std::binary_search(index->sorted_numbers.begin(), index->sorted_numbers.end(), *number);
  } else {
    context.spend(list.items.size());
    found = std::any_of(list.items.begin(), list.items.end(),
                        [&](const Value& item) { return equal(item, wanted, context); });
  }
  if (!found && list.incomplete != nullptr) return Unknown{list.incomplete};
  return found;
}

std::optional<Hint> hint_for(const Miss& miss, Context& context) {
  if (const auto list = maybe<const List*>(miss.within)) return hint_in_list(**list, miss.name, context);
  const auto within = as<Object>(miss.within);
  const Value candidate =
      within.type->near_miss == nullptr ? Absent{} : within.type->near_miss(within.self, context, miss.name);
  if (!is_present(candidate)) return std::nullopt;
  const std::string_view name = name_of(candidate);
  return Hint{candidate, name == miss.name ? "" : formatted("Did you mean \"{}\"?", shortened(name, 100)),
              std::nullopt};
}

std::string display(const Value& value, Context& context, bool whole) {
  constexpr size_t longest_text = 160;
  constexpr size_t longest_list = 6;
  if (const auto text = maybe<std::string_view>(value))
    return whole ? std::string(*text) : shortened(*text, longest_text);
  if (const auto number = maybe<double>(value)) return format_number(*number);
  if (is<bool>(value)) return is_true(value) ? "true" : "false";
  if (const auto range = maybe<Range>(value))
    return format_number(range->first) + ".." + format_number(range->last);
  if (const auto object = maybe<Object>(value)) {
    if (!object->type->as_text.empty())
      return display(field_of(*object, object->type->as_text, context), context, whole);
    return object->type->name_of != nullptr ? display(name_of(value), context, whole)
                                            : std::string(object->type->name);
  }
  if (!is_present(value)) return is<Absent>(value) ? "nothing" : "unknown";
  const Items items(value);
  const size_t shown = whole || items.size() <= longest_list ? items.size() : longest_list - 1;
  std::string text;
  for (size_t i = 0; i < shown; ++i) {
    const std::string item = display(items[i], context, whole);
    context.spend(item.size());
    text.append(i == 0 ? "" : !whole && i + 1 == items.size() ? " and " : ", ").append(item);
  }
  return shown < items.size() ? formatted("{} and {} more", text, items.size() - shown) : text;
}

}  // namespace scrutineer::expr
