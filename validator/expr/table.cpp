#include "expr/table.hpp"

#include <array>
#include <utility>

namespace scrutineer::expr {
namespace {

template <size_t column>
Value cell_of(const void* row, Context& /*context*/, const Value* /*arguments*/) {
  return static_cast<const Table::Row*>(row)->cells[column];
}

template <size_t... columns>
constexpr auto cell_readers(std::index_sequence<columns...> /*all*/) {
  return std::array{&cell_of<columns>...};
}

template <Type::Kind kind>
auto column_signature(bool is_list) -> Signature (*)() {
  if (is_list) return [] { return Signature{.result = Type{kind}.list()}; };
  return [] { return Signature{.result = Type{kind}}; };
}

}  // namespace

Table::Table(std::string_view name, std::span<const Column> columns)
    : name_(name), type_name_("row of " + std::string(name)) {
  constexpr auto readers = cell_readers(std::make_index_sequence<most_columns>());
  type_.name = type_name_;
  type_.name_of = [](const void* row) -> std::string_view { return static_cast<const Row*>(row)->name; };
  for (const auto& [column, type] : columns) {
    const auto signature = type.kind == Type::Kind::text ? column_signature<Type::Kind::text>(type.is_list)
                           : type.kind == Type::Kind::number
                               ? column_signature<Type::Kind::number>(type.is_list)
                               : column_signature<Type::Kind::boolean>(type.is_list);
    type_.fields.push_back({.name = column, .signature = signature, .get = readers.at(type_.fields.size())});
  }
}

void Table::add(Row row) {
  objects_.emplace_back(Object{&rows_.emplace_back(std::move(row)), &type_});
  list_ = {.items = objects_, .lasting = true};
}

Value Table::keep_list(std::vector<Value> items) {
  auto& [kept, list] = cell_lists_.emplace_back(std::move(items), List());
  list = {.items = kept, .lasting = true};
  return &list;
}

std::vector<std::string_view> column_texts(const Term& node) {
  std::vector<std::string_view> texts;
  if (node.table == nullptr || node.field == nullptr) return texts;
  const size_t column = node.field - node.table->row_type().object->fields.data();
  for (const Value row : node.table->rows().items) {
    const Value& cell = static_cast<const Table::Row*>(as<Object>(row).self)->cells[column];
    for (const Value item : is<const List*>(cell) ? as<const List*>(cell)->items : std::span(&cell, 1)) {
      if (is<std::string_view>(item)) texts.push_back(as<std::string_view>(item));
    }
  }
  return texts;
}

}  // namespace scrutineer::expr
