#pragma once

#include "expr/binding.hpp"
#include "ini/formats/numeral.hpp"

namespace scrutineer::expr {

template <>
const ObjectType& object_type<formats::Numeral>();

}  // namespace scrutineer::expr
