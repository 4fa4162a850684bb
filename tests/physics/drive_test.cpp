// Expected values are worked out by hand, for a car that is plain enough for that.
#include <gmock/gmock.h>

#include <array>
#include <cmath>
#include <random>
#include <string>

#include "car/drive/blame.hpp"
#include "car/drive/figures.hpp"
#include "car/drive/links.hpp"
#include "physics/edited_car.hpp"

namespace scrutineer::drive {
namespace {

using testing::EditedCar;

/// 1,000 kg with its 74 kg of fuel, half on each axle, 0.5 m high, on rigid tyres with a grip of 1. It has
/// 300 Nm at any speed, one gear, parallel wishbones, and next to no inertia in what turns.
EditedCar plain_car(const std::string& driven = "RWD") {
  const std::string axle =
      "TYPE=DWB\nBASEY=-0.2\nTRACK=1.5\nHUB_MASS=25\nSPRING_RATE=44145\nROD_LENGTH=0.05\nDAMP_BUMP=2000\n"
      "DAMP_REBOUND=2000\nWBCAR_TOP_FRONT=0.4,0.1,0.2\nWBCAR_TOP_REAR=0.4,0.1,-0.2\nWBTYRE_TOP=0.1,0.1,0\n"
      "WBCAR_BOTTOM_FRONT=0.4,-0.1,0.2\nWBCAR_BOTTOM_REAR=0.4,-0.1,-0.2\nWBTYRE_BOTTOM=0.1,-0.1,0\n"
      "WBCAR_STEER=0.4,0,0.1\nWBTYRE_STEER=0.1,0,0.1\n";
  const std::string tyre =
      "RADIUS=0.3\nRATE=1e12\nANGULAR_INERTIA=1e-9\nFZ0=2500\nLS_EXPX=1\nLS_EXPY=1\nDX_REF=1\nDY_REF=1\n"
      "CX_MULT=1e6\nDCAMBER_LUT=(0=1|1=1)\n";
  return EditedCar()
      .add("data/car.ini",
           "[BASIC]\nTOTALMASS=926\nINERTIA=1.5,1,4\n[FUEL]\nFUEL=100\n[RIDE]\nPICKUP_FRONT_HEIGHT=-0.4\n"
           "[CONTROLS]\nSTEER_LOCK=450\nSTEER_RATIO=15\nLINEAR_STEER_ROD_RATIO=0.002\n")
      .add("data/suspensions.ini",
           "[BASIC]\nWHEELBASE=2.5\nCG_LOCATION=0.5\n[FRONT]\n" + axle + "[REAR]\n" + axle)
      .add("data/tyres.ini", "[HEADER]\nVERSION=10\n[FRONT]\n" + tyre + "[REAR]\n" + tyre)
      .add("data/engine.ini", "[HEADER]\nPOWER_CURVE=power.lut\n[ENGINE_DATA]\nLIMITER=6000\nINERTIA=1e-9\n")
      .add("data/power.lut", "0|300\n9000|300\n")
      .add("data/drivetrain.ini", "[TRACTION]\nTYPE=" + driven + "\n[GEARS]\nCOUNT=1\nGEAR_1=1\nFINAL=4\n")
      .add("data/brakes.ini", "[DATA]\nMAX_TORQUE=600\nFRONT_SHARE=0.6\n")
      .add("data/colliders.ini", "[COLLIDER_0]\nCENTRE=0,-0.35,0\nSIZE=1.5,0.1,2.5\n")
      .add("data/aero.ini", "[DATA]\nREFERENCE_AREA=0\nCD=1\n");
}

const Gauge& gauge_named(std::string_view name) {
  const auto found = std::ranges::find(car_gauges(), name, &Gauge::name);
  return found != car_gauges().end() ? *found : *std::ranges::find(axle_gauges(), name, &Gauge::name);
}

double measured(const EditedCar& edited, std::string_view name, size_t end = front) {
  const auto car = edited.open();
  return gauge_named(name).read(Trial(read_vehicle(*car)->vehicle), end).value_or(NAN);
}

double tested(const EditedCar& edited, physics::Figure Figures::*figure) {
  return (road_test(*edited.open()).*figure).value_or(NAN);
}

TEST(Drive, SettlesOnItsSprings) {
  // 225 kg squeeze the spring by just its ROD_LENGTH.
  EXPECT_NEAR(measured(plain_car(), "hub_rise_m"), 0, 1e-6);
  EXPECT_NEAR(measured(plain_car(), "load_n"), 2452.5, 1e-6);
  EXPECT_NEAR(measured(plain_car(), "floor_clearance_m"), 0.1, 1e-6);
  EXPECT_NEAR(road_test(*plain_car().open()).ride_height[front].value_or(NAN), 0.1, 1e-6);
  // Without preload it would sink 50 mm. A stop as stiff as the spring halves the last 30.
  const EditedCar stopped = plain_car().replace("data/suspensions.ini", "ROD_LENGTH=0.05",
                                                "BUMPSTOP_UP=0.02\nBUMP_STOP_RATE=44145");
  EXPECT_NEAR(measured(stopped, "hub_rise_m"), 0.035, 1e-6);
}

TEST(Drive, LetsTheFloorTakeTheLoad) {
  // The floor holds the body 25 mm up, which is half of the springs' travel.
  const EditedCar low = plain_car().replace("data/colliders.ini", "-0.35", "-0.475");
  EXPECT_NEAR(measured(low, "load_on_tyres"), 0.5, 1e-3);
  EXPECT_EQ(measured(plain_car(), "load_on_tyres"), 1);
}

TEST(Drive, SteersByTheRodOverItsArm) {
  // 60 mm on an arm of 100 mm is 0.6 radians.
  EXPECT_NEAR(measured(plain_car(), "full_lock_degrees"), 34.377, 1e-3);
  const EditedCar behind = plain_car().replace("data/suspensions.ini", "0.4,0,0.1\nWBTYRE_STEER=0.1,0,0.1",
                                               "0.4,0,-0.1\nWBTYRE_STEER=0.1,0,-0.1");
  EXPECT_NEAR(measured(behind, "full_lock_degrees"), -34.377, 1e-3);
  EXPECT_NEAR(measured(plain_car().replace("data/suspensions.ini", "TRACK", "TOE_OUT=0.001\nTRACK"),
                       "toe_out_degrees"),
              0.573, 1e-3);
}

TEST(Drive, CountsTheMotionsThatLinksLeave) {
  EXPECT_EQ(measured(plain_car(), "loose_motions"), 0);
  EXPECT_NEAR(measured(plain_car(), "upward_share"), 1, 1e-9);
  EXPECT_EQ(
      measured(plain_car().replace("data/suspensions.ini", "0.4,0.1,-0.2", "0.4,0.1,0.2"), "loose_motions"),
      1);
  EXPECT_EQ(solve_links({.type = Axle::Type::live}).loose_motions, 4);
}

TEST(Drive, ShakesOnceABarIsTooStiffForTheStep) {
  // Twice the rate, times 0.003², over 25 kg passes 4 at 5.6 million N/m.
  const auto with_bar = [](const std::string& rate) {
    return EditedCar(plain_car())
        .replace("data/tyres.ini", "RATE=1e12", "RATE=250000")
        .replace("data/suspensions.ini", "[FRONT]", "[ARB]\nFRONT=" + rate + "\n[FRONT]");
  };
  EXPECT_LT(measured(with_bar("1000000"), "shake_m_s"), 1.5);
  EXPECT_GT(measured(with_bar("7000000"), "shake_m_s"), 100);
}

TEST(Drive, LaunchesAsHardAsEngineAndTyresAllow) {
  // 300 Nm x 4 / 0.3 m is 4 m/s².
  EXPECT_NEAR(tested(plain_car(), &Figures::seconds_to_100), 6.944, 0.01);
  const auto strong = [](const std::string& driven) {
    return tested(plain_car(driven)
                      .add("data/power.lut", "0|3000\n")
                      .replace("data/drivetrain.ini", "[GEARS]", "[CLUTCH]\nMAX_TORQUE=5000\n[GEARS]"),
                  &Figures::seconds_to_100);
  };
  // Half of g, over 1 -+ height / wheelbase.
  EXPECT_NEAR(strong("RWD"), 27.778 / (4.905 / 0.8), 0.01);
  EXPECT_NEAR(strong("FWD"), 27.778 / (4.905 / 1.2), 0.01);
  EXPECT_NEAR(strong("AWD"), 27.778 / 9.81, 0.01);
}

TEST(Drive, TopsOutAtTheLimiterOrAgainstDrag) {
  EXPECT_NEAR(tested(plain_car(), &Figures::top_speed_kmh), 169.65, 0.05);
  // 4,000 N against 0.6051 x 5 m² x v².
  EXPECT_NEAR(tested(plain_car().replace("data/aero.ini", "AREA=0", "AREA=5"), &Figures::top_speed_kmh),
              130.9, 0.1);
}

TEST(Drive, BrakesWithTheLesserOfBrakesAndTyres) {
  // 2 x 600 Nm / 0.3 m is 4 m/s².
  EXPECT_NEAR(tested(plain_car(), &Figures::braking_metres), 96.45, 0.3);
  EXPECT_NEAR(tested(plain_car().replace("data/brakes.ini", "600", "60000"), &Figures::braking_metres), 39.33,
              0.2);
}

TEST(Drive, CornersAsItsWeakerAxleAllows) {
  EXPECT_NEAR(tested(plain_car(), &Figures::lateral_g), 1, 0.002);
  EXPECT_NEAR(tested(plain_car().replace("data/tyres.ini", "DY_REF=1", "DY_REF=0.7"), &Figures::lateral_g),
              0.7, 0.002);
}

TEST(Drive, TakesNoTorqueFromBelowIdle) {
  const auto car = plain_car().add("data/power.lut", "0|900\n500|900\n1000|200\n4000|300\n").open();
  EXPECT_NEAR(physics::run_dyno(*car).torque.value_or(NAN), 300, 1e-9);
}

TEST(Drive, FindsTheValueThatCuresTheCar) {
  const auto car = EditedCar().replace("data/suspensions.ini", "BASEY=-0.13", "BASEY=0.11").open();
  const auto reading = read_vehicle(*car, Inputs::listed);
  const Blame blame = find_blame(*reading, gauge_named("load_on_tyres"), front, 0.5, 1);
  ASSERT_EQ(blame.suspects.size(), 1);
  EXPECT_EQ(blame.suspects[0]->key, car->key("suspensions.ini", "FRONT", "BASEY"));
  EXPECT_EQ(blame.cure, "-0.11");
  EXPECT_EQ(reading->vehicle.axles[front].base_y, 0.11);
}

TEST(Drive, GivesOnlyFiniteFiguresForAnyNumbers) {
  constexpr auto extremes =
      std::to_array<std::string_view>({"0", "-1", "1", "1e-300", "1e300", "-1e300", "1.7e308", "1e-9",
                                       "2147483647", "90", "nan", "inf", "x", ""});
  std::mt19937 random(22);  // NOLINT(cert-msc32-c,cert-msc51-cpp): the same cars in every run.
  const auto spoil = [&](const std::string& text, unsigned one_in) {
    std::string result;
    for (size_t at = 0; at < text.size();) {
      const bool starts_value =
          at > 0 && std::string_view("=,|").find(text[at - 1]) != std::string_view::npos;
      const size_t end = std::min(text.find_first_not_of("-.0123456789", at), text.size());
      if (starts_value && end > at && random() % one_in == 0) {
        result += extremes[random() % extremes.size()];
        at = end;
      } else {
        result += text[at++];
      }
    }
    return result;
  };
  int standing = 0;
  for (unsigned round = 0; round < 150; ++round) {
    SCOPED_TRACE(round);
    EditedCar edited;
    if (round % 3 == 1)
      edited.replace("data/suspensions.ini", "TYPE=DWB",
                     "TYPE=STRUT\nSTRUT_CAR=0.1,0.4,0\nSTRUT_TYRE=0.05,-0.1,0");
    if (round % 3 == 2)
      edited.replace("data/suspensions.ini", "[REAR]\nTYPE=DWB",
                     "[AXLE]\nLINK_COUNT=4\nJ0_CAR=1,0,1\n[REAR]\nTYPE=AXLE");
    for (auto& [path, text] : edited.files) {
      if (path.starts_with("data/")) text = spoil(text, 4 + round / 2);
    }
    const auto car = edited.open();
    const Figures figures = road_test(*car);
    for (const Moment& moment : figures.run) ASSERT_TRUE(std::isfinite(moment.seconds + moment.speed));
    for (const physics::Figure& figure :
         {figures.seconds_to_100, figures.top_speed_kmh, figures.braking_metres, figures.lateral_g})
      ASSERT_TRUE(std::isfinite(figure.value_or(0)) && figure.value_or(0) >= 0);
    const auto reading = read_vehicle(*car, Inputs::listed);
    const Trial trial(reading->vehicle);
    standing += trial.stance ? 1 : 0;
    for (const Gauge& gauge : car_gauges()) ASSERT_TRUE(std::isfinite(gauge.read(trial, front).value_or(0)));
    for (const Gauge& gauge : axle_gauges())
      ASSERT_TRUE(std::isfinite(gauge.read(trial, round % 2).value_or(0)));
    // No value meets these limits, so every attempt is made.
    EXPECT_EQ(find_blame(*reading, car_gauges()[round % car_gauge_count], front, 1, 0).cure, "");
  }
  EXPECT_GT(standing, 75);
}

}  // namespace
}  // namespace scrutineer::drive
