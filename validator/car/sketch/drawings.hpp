#pragma once

#include "asset/sketch/drawing.hpp"
#include "asset/sketch/sketch.hpp"

namespace scrutineer::sketch {

/// Models, poses, animations, images, sound banks and data.acd.
const FileTypes& car_file_types();

/// A sketch of fixtures/source, such as "clean_coupe". Null where there is none.
const Sketch* find_sample(std::string_view name);

}  // namespace scrutineer::sketch
