#include "expr/type.hpp"

#include <algorithm>

namespace scrutineer::expr {

std::string Type::name() const {
  const std::string single(kind == Kind::boolean  ? "boolean"
                           : kind == Kind::number ? "number"
                           : kind == Kind::text   ? "text"
                                                  : object->name);
  return is_list ? "list of " + single : single;
}

const Field* ObjectType::find(std::string_view field_name) const {
  const auto found = std::find_if(fields.begin(), fields.end(),
                                  [&](const Field& field) { return field.name == field_name; });
  return found == fields.end() ? nullptr : &*found;
}

}  // namespace scrutineer::expr
