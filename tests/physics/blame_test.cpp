// One slip is one finding, on the line where it was made, however many figures it spoils.
#include <gtest/gtest.h>

#include <algorithm>
#include <string>
#include <vector>

#include "physics/edited_car.hpp"

namespace scrutineer::physics {
namespace {

struct Slip {
  std::string file;
  std::string from;
  std::string to;
  Level level = Level::warning;
};

TEST(Blame, FallsOnceOnTheKeyThatSlipped) {
  const std::vector<Slip> slips{
      {"car.ini", "TOTALMASS=1325", "TOTALMASS=13250"},
      {"car.ini", "TOTALMASS=1325", "TOTALMASS=132", Level::error},
      {"car.ini", "OFFSET=0,-0.45", "OFFSET=0,0.45"},
      {"car.ini", "OFFSET=0,-0.45,-0.08", "OFFSET=0,-0.45,-1.8"},
      {"car.ini", "DRIVEREYES=0.37", "DRIVEREYES=3.7"},
      {"car.ini", "1.02,-0.42", "1.02,0.42"},
      {"car.ini", "STEER_RATIO=13.5", "STEER_RATIO=1.35"},
      {"suspensions.ini", "WHEELBASE=2.55", "WHEELBASE=5.25"},
      {"suspensions.ini", "TRACK=1.56", "TRACK=0.78"},
      {"suspensions.ini", "BASEY=-0.13", "BASEY=0.13", Level::error},
      {"suspensions.ini", "BASEY=-0.13", "BASEY=-1.3"},
      {"suspensions.ini", "HUB_MASS=46", "HUB_MASS=460"},
      {"suspensions.ini", "SPRING_RATE=47000", "SPRING_RATE=4700"},
      {"suspensions.ini", "SPRING_RATE=47000", "SPRING_RATE=470000"},
      {"suspensions.ini", "ROD_LENGTH=0.05", "ROD_LENGTH=0.5"},
      {"tyres.ini", "RADIUS=0.32", "RADIUS=0.64"},
      {"tyres.ini", "RATE=290000", "RATE=29000"},
      {"drivetrain.ini", "GEAR_1=3.35", "GEAR_1=0.335"},
      {"drivetrain.ini", "GEAR_3=1.56", "GEAR_3=0.156"},
      {"drivetrain.ini", "GEAR_3=1.56", "GEAR_3=15.6"},
      {"drivetrain.ini", "GEAR_5=0.98", "GEAR_5=0.098"},
      {"drivetrain.ini", "GEAR_6=0.82", "GEAR_6=0.082"},
      {"drivetrain.ini", "FINAL=3.7", "FINAL=0.37"},
      {"colliders.ini", "SIZE=1.6,0.08,3.6", "SIZE=3.6,0.08,1.6"},
      {"colliders.ini", "SIZE=1.6,0.08", "SIZE=1.6,0.8", Level::error},
  };
  for (const Slip& slip : slips) {
    const std::string path = "data/" + slip.file;
    const std::string& text = testing::sample_files().at(path);
    const std::string above = text.substr(0, text.find(slip.from));
    const TargetReport report =
        testing::check_car(testing::place_of(testing::EditedCar().replace(path, slip.from, slip.to).files));
    std::string messages;
    for (const Finding& finding : report.findings) messages += "\n" + finding.message;
    SCOPED_TRACE(slip.to + messages);
    EXPECT_EQ(report.findings.size(), 1);
    if (report.findings.empty()) continue;
    EXPECT_EQ(report.findings[0].level, slip.level);
    EXPECT_TRUE(report.findings[0].location.path.ends_with(slip.file));
    EXPECT_EQ(report.findings[0].location.line, 1 + std::ranges::count(above, '\n'));
  }
}

}  // namespace
}  // namespace scrutineer::physics
