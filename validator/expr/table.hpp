#pragma once

#include <deque>
#include <string>
#include <string_view>
#include <vector>

#include "expr/syntax.hpp"

namespace scrutineer::expr {

/// Constant rows with named fields, which expressions read as `tables.NAME`. The texts that it is given must
/// outlive it.
class Table {
 public:
  static constexpr size_t most_columns = 16;

  struct Column {
    std::string_view name;
    Type type;
  };
  struct Row {
    /// As `find`, messages and fingerprints know it.
    std::string name;
    /// One for each column.
    std::vector<Value> cells;
  };

  Table(std::string_view name, std::span<const Column> columns);
  Table(const Table&) = delete;
  Table& operator=(const Table&) = delete;

  void add(Row row);
  /// For a cell.
  Value keep_list(std::vector<Value> items);

  std::string_view name() const { return name_; }
  Type row_type() const { return {Type::Kind::object, &type_}; }
  const List& rows() const { return list_; }

 private:
  std::string_view name_;
  std::string type_name_;
  ObjectType type_;
  std::deque<Row> rows_;
  std::vector<Value> objects_;
  List list_;
  std::deque<std::pair<std::vector<Value>, List>> cell_lists_;
};

/// For a term that reads a field of a table's rows, every text in that column. Else none.
std::vector<std::string_view> column_texts(const Term& node);

}  // namespace scrutineer::expr
