#pragma once

#include <string_view>

namespace scrutineer {

std::string_view version();

}  // namespace scrutineer
