#pragma once

#include <vector>

#include "expr/type.hpp"

namespace scrutineer::facts {

/// These fields of the car, and then those about Custom Shaders Patch.
std::vector<expr::Field> with_csp_fields(std::vector<expr::Field> fields);

/// These fields of `csp`, and then the lists of what its configs and scripts hold.
std::vector<expr::Field> with_csp_record_fields(std::vector<expr::Field> fields);

}  // namespace scrutineer::facts
