#pragma once

#include "car/formats/numeral.hpp"
#include "expr/binding.hpp"

namespace scrutineer::expr {

template <>
const ObjectType& object_type<formats::Numeral>();

}  // namespace scrutineer::expr
