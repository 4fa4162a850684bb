#pragma once

#include <gtest/gtest.h>

#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "car/model/car.hpp"
#include "support/memory_car.hpp"
#include "support/places.hpp"
#include "support/places_on_disk.hpp"
#include "workspace/discovery/discovery.hpp"

namespace scrutineer::testing {

inline std::unique_ptr<model::Car> open_car(const engine::Place& place) {
  return std::make_unique<model::Car>(std::make_shared<model::CarFolder>(place, engine::OpenOptions()));
}

/// Null where the shared folder is absent.
inline std::unique_ptr<model::Car> open_shared(const std::string& relative) {
  const std::optional<std::string> path = shared_path(relative);
  return path ? open_car(testing::places_on_disk(*path, *workspace::load_rules()).at(0)) : nullptr;
}

/// The sample car with changes.
struct EditedCar {
  CarFiles files = sample_files();

  EditedCar& add(const std::string& path, std::string_view bytes) {
    files[path] = bytes;
    return *this;
  }

  /// The first occurrence, which must be there.
  EditedCar& replace(const std::string& path, const std::string& from, const std::string& to) {
    std::string text = files.at(path);
    const size_t at = text.find(from);
    EXPECT_NE(at, std::string::npos) << from;
    return at == std::string::npos ? *this : add(path, text.replace(at, from.size(), to));
  }

  std::unique_ptr<model::Car> open() const { return open_car(place_of(files)); }
};

}  // namespace scrutineer::testing
