#include <gtest/gtest.h>

#include "core/utf8.hpp"
#include "fuzz/target.hpp"

namespace scrutineer::fuzz {
namespace {

TEST(Fuzzers, StartFromSeedsThatAreAccepted) {
  for (const Target& target :
       {car_binaries(), car_texts(), laps_and_evo(), expressions(), configuration(), whole_car()}) {
    for (const std::string& seed : seeds_of(target)) {
      EXPECT_EQ(run(target, seed), "")
          << target[seed.front()].name << ": " << printable(shortened(seed, 200));
    }
  }
}

}  // namespace
}  // namespace scrutineer::fuzz
