#include "lap/model/lap.hpp"

#include <gmock/gmock.h>

#include <cmath>

#include "host/platform.hpp"
#include "lap/sketch/lap_writer.hpp"
#include "support/places.hpp"

namespace scrutineer::model {
namespace {

using sketch::LapWriter;
using ::testing::FieldsAre;

Lap lap_of(const LapWriter& writer) {
  const std::string bytes = writer.bytes();
  io::MemorySource source(bytes);
  return Lap(source);
}

TEST(Lap, ImpliesItsLengthFromTimePerMetre) {
  const Lap lap = lap_of(LapWriter());
  EXPECT_NEAR(lap.implied_length.value_or(0), 3000, 0.1);
  EXPECT_EQ(lap.non_finite.count + lap.backwards.count + lap.all_zero.count, 0U);
  EXPECT_EQ(lap.gear.value_or(LapRange()).max.value, 5);
}

TEST(Lap, LocatesEachFault) {
  LapWriter writer(100);
  writer.samples[10].speed = NAN;
  writer.samples[11].position = INFINITY;
  writer.samples[20].position = writer.samples[19].position - 0.125F;
  writer.samples[30].throttle = 100;
  writer.samples[40].gear = UINT32_MAX;
  for (size_t i = 90; i < 100; ++i) writer.samples[i] = {1, writer.samples[i].position, 0, 0, 0};
  const Lap lap = lap_of(writer);
  EXPECT_THAT(lap.non_finite, FieldsAre(2, 10));
  EXPECT_THAT(lap.backwards, FieldsAre(1, 20));
  EXPECT_NEAR(lap.largest_step_back, 0.125, 1e-6);
  EXPECT_THAT(lap.throttle.value_or(LapRange()).max, FieldsAre(100, 30));
  EXPECT_THAT(lap.gear.value_or(LapRange()).max, FieldsAre(4294967294, 40));
  EXPECT_THAT(lap.frozen, FieldsAre(10, 90));
  EXPECT_THAT(lap.all_zero, FieldsAre(10, 90));
}

TEST(Lap, WithoutSamplesHasNoMeasurements) {
  const Lap lap = lap_of(LapWriter(0));
  EXPECT_FALSE(lap.speed || lap.implied_length);
  EXPECT_EQ(lap.frozen.count, 0U);
}

TEST(Lap, ARealOneIsClean) {
  const auto path = testing::shared_path("lap-and-evo/tc/User_monza__ks_mclaren_650_gt3.tc");
  if (!path) GTEST_SKIP() << "The shared test data is not beside the checkout.";
  const Lap lap(*host::open_file(*path));
  EXPECT_THAT(lap.file, FieldsAre(1, "User", "monza", "ks_mclaren_650_gt3", "", 127097,
                                  ::testing::SizeIs(3999), 55, 0));
  EXPECT_EQ(lap.file.samples[0].gear, 6U);
  EXPECT_NEAR(lap.file.samples[0].speed, 230.647, 0.001);
  EXPECT_NEAR(lap.implied_length.value_or(0), 5772, 0.5);
  EXPECT_EQ(lap.non_finite.count + lap.backwards.count + lap.all_zero.count, 0U);
  EXPECT_LT(lap.frozen.count, 10U);
}

}  // namespace
}  // namespace scrutineer::model
