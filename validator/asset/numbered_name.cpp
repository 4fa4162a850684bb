#include "asset/numbered_name.hpp"

#include "core/text.hpp"

namespace scrutineer::model {

NumberedName split_index(std::string_view name) {
  size_t end = name.size();
  while (end > 0 && is_digit(name[end - 1])) --end;
  if (end == name.size()) return {name, std::nullopt};
  return {name.substr(0, end), parse_number(name.substr(end))};
}

}  // namespace scrutineer::model
