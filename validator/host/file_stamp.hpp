#pragma once

#include <string>

#include "io/machine.hpp"

namespace scrutineer::host {

io::FileStamp stamp_of(const std::string& path);

}  // namespace scrutineer::host
