#pragma once

#include "io/machine.hpp"

namespace scrutineer::host {

/// The machine that the program runs on.
const io::Machine& computer();

}  // namespace scrutineer::host
