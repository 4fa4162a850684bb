#pragma once

#include "scene/formats/kn5.hpp"

namespace scrutineer::formats {

/// A driver pose is a model that has only nulls. Throws ReadError.
Kn5 read_knh(io::Source& source);

}  // namespace scrutineer::formats
