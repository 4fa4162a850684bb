#include "expr/value.hpp"

#include <stdexcept>

namespace scrutineer::expr {

void Value::refuse() { throw std::logic_error("a value is not of the type that was checked"); }

}  // namespace scrutineer::expr
