#pragma once

#include "asset/sketch/drawing.hpp"

namespace scrutineer::sketch {

std::string draw_kn5(const Drawing& drawing);
std::string draw_knh(const Drawing& drawing);
std::string draw_ksanim(const Drawing& drawing);

}  // namespace scrutineer::sketch
