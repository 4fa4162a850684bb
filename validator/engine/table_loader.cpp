#include <algorithm>

#include "core/format.hpp"
#include "core/text.hpp"
#include "engine/loader.hpp"
#include "expr/table.hpp"

namespace scrutineer::engine {
namespace {

using Column = expr::Table::Column;

/// The first value of a field gives its type, and it is a list if any row has a list there.
std::vector<Column> columns_of(const Toml& rows) {
  std::vector<Column> columns;
  std::vector<bool> is_typed;
  for (const Toml& row : rows.items()) {
    for (const Toml& cell : row.table()) {
      const size_t at = std::ranges::find(columns, cell.key, &Column::name) - columns.begin();
      if (at == expr::Table::most_columns) cell.fail(formatted("a table can have at most {} fields.", at));
      if (at == columns.size()) {
        columns.push_back({cell.key, expr::text_type});
        is_typed.push_back(false);
      }
      expr::Type& type = columns[at].type;
      type.is_list = type.is_list || cell.kind == Toml::Kind::array;
      if (is_typed[at] || cell.items().empty()) continue;
      is_typed[at] = true;
      if (cell.items()[0].kind == Toml::Kind::number) type.kind = expr::Type::Kind::number;
      if (cell.items()[0].kind == Toml::Kind::boolean) type.kind = expr::Type::Kind::boolean;
    }
  }
  return columns;
}

expr::Value cell_value(const Toml& cell, expr::Type type) {
  if (type.item() == expr::number_type) return cell.number();
  if (type.item() == expr::boolean_type) return cell.boolean();
  return cell.text();
}

expr::Table::Row load_row(const Toml& given, std::span<const Column> columns, expr::Table& table) {
  expr::Table::Row row;
  std::vector<std::string> texts;
  for (const auto& [name, type] : columns) {
    const Toml* cell = given.find(name);
    if (cell == nullptr) {
      row.cells.emplace_back(expr::Absent{});
    } else if (type.is_list) {
      std::vector<expr::Value> items;
      for (const Toml& item : cell->items()) items.push_back(cell_value(item, type));
      row.cells.push_back(table.keep_list(std::move(items)));
    } else {
      row.cells.push_back(cell_value(*cell, type));
      if (type == expr::text_type) texts.emplace_back(cell->text());
    }
  }
  row.name = given.find("name") != nullptr ? std::string(given.required("name").text()) : join(texts, "/");
  return row;
}

}  // namespace

void load_table(const Toml& source, Compiled& compiled) {
  source.allow_only({"doc", "optional", "rows"});
  const bool built_in = is_built_in(source, compiled);
  for (const auto& earlier : std::span(compiled.tables).subspan(built_in ? 0 : compiled.built_in_tables)) {
    if (earlier->name() == source.key) source.fail(formatted("the table {} is already defined.", source.key));
  }
  const Toml& rows = source.required("rows");
  if (rows.items().empty()) rows.fail("a table needs at least one row.");
  const std::vector<Column> columns = columns_of(rows);
  const Toml* optional = source.find("optional");
  const auto is_optional = [&](std::string_view name) {
    return optional != nullptr &&
           std::ranges::any_of(optional->items(), [&](const Toml& item) { return item.text() == name; });
  };
  auto table = std::make_shared<expr::Table>(source.key, columns);
  for (const Toml& row : rows.items()) {
    // Or else a misspelt field would be a new one, and absent from all other rows.
    for (const Column& column : columns) {
      if (row.find(column.name) == nullptr && !is_optional(column.name))
        row.fail(
            formatted("this row has no {}, which another has. Add it, or list it in optional.", column.name));
    }
    table->add(load_row(row, columns, *table));
  }
  compiled.tables.push_back(std::move(table));
  if (built_in) ++compiled.built_in_tables;
}

}  // namespace scrutineer::engine
