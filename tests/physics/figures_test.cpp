// Expected values are worked out by hand from the sample car, with the formulas of docs/physics.md.
#include <gmock/gmock.h>

#include <memory>
#include <random>
#include <string>
#include <utility>
#include <vector>

#include "car/physics/aero.hpp"
#include "car/physics/chassis.hpp"
#include "car/physics/engine.hpp"
#include "car/physics/gearing.hpp"
#include "car/physics/lookup.hpp"
#include "physics/edited_car.hpp"

namespace scrutineer::physics {
namespace {

using testing::EditedCar;

double of(const Figure& figure) { return figure.value_or(-12345); }

Axle front_of(const model::Car& car) { return {car, Axle::End::front}; }

/// 100 Nm at any speed up to 6,000 rpm, with a turbo of these keys that is spooled from 3,000.
EditedCar flat_engine(const std::string& turbo, const std::string& engine_data = "") {
  return EditedCar()
      .add("data/power.lut", "0|100\n9000|100\n")
      .add("data/engine.ini", "[HEADER]\nPOWER_CURVE=power.lut\n[ENGINE_DATA]\nLIMITER=6000\n" + engine_data +
                                  "[TURBO_0]\nREFERENCE_RPM=3000\nGAMMA=2\n" + turbo);
}

std::string stage(int index, const std::string& input, const std::string& combinator,
                  const std::string& rest) {
  return "[CONTROLLER_" + std::to_string(index) + "]\nINPUT=" + input + "\nCOMBINATOR=" + combinator + "\n" +
         rest + "\n";
}

TEST(Chassis, GivesTheFiguresOfACorner) {
  const auto car = EditedCar().open();
  const Axle front = front_of(*car);
  EXPECT_NEAR(of(front.corner_mass()), 357.75, 1e-9);
  EXPECT_NEAR(of(front.other().corner_mass()), 304.75, 1e-9);
  EXPECT_NEAR(of(front.hub_share()), 0.11740, 1e-5);
  EXPECT_NEAR(of(front.ride_frequency()), 2.0424, 1e-4);
  EXPECT_NEAR(of(front.damping_ratio("DAMP_BUMP")), 0.38252, 1e-5);
  EXPECT_NEAR(of(front.rise()), -0.009567, 1e-6);
  EXPECT_NEAR(of(front.tyre().squash()), 0.012102, 1e-6);
  EXPECT_NEAR(of(front.tyre().relative_load()), 1.1321, 1e-4);
  EXPECT_NEAR(of(front.ride_height()), 0.098331, 1e-6);
  EXPECT_NEAR(of(front.z()), 1.173, 1e-9);
  EXPECT_NEAR(of(front.other().z()), -1.377, 1e-9);
}

TEST(Chassis, GivesTheFiguresOfTheWholeCar) {
  const auto car = EditedCar().open();
  EXPECT_NEAR(of(cg_height(*car)), 0.45, 1e-9);
  EXPECT_NEAR(of(eye_height(*car)), 1.02, 1e-9);
  EXPECT_NEAR(of(eye_place(*car)), 0.877 / 2.55, 1e-9);
  EXPECT_NEAR(of(braking(*car)), 1.39442, 1e-5);
  EXPECT_NEAR(of(wheel_lock(*car)), 29.6296, 1e-4);
}

TEST(Chassis, KnowsTheKeysThatAFigureRestsOn) {
  const auto car = EditedCar().open();
  const Figure frequency = front_of(*car).ride_frequency();
  std::vector<std::string> names;
  for (const model::Key* key : frequency.keys()) names.emplace_back(key->name());
  EXPECT_THAT(names, ::testing::UnorderedElementsAre("SPRING_RATE", "TOTALMASS", "CG_LOCATION", "HUB_MASS"));
}

TEST(Chassis, HasNoFrequencyWhereTheFormulaDoesNotHold) {
  for (const auto& [from, to] : {std::pair("TYPE=DWB", "TYPE=COSMIC"),
                                 {"SPRING_RATE=52000", "SPRING_RATE=0"},
                                 {"SPRING_RATE=52000", "SPRING_RATE=stiff"},
                                 {"HUB_MASS=42", "HUB_MASS=400"},
                                 {"CG_LOCATION=0.54", "CG_LOCATION=54"}}) {
    const auto car = EditedCar().replace("data/suspensions.ini", from, to).open();
    EXPECT_FALSE(front_of(*car).ride_frequency().value()) << to;
  }
}

TEST(Chassis, TakesTheCompoundThatTheCarStartsOnAndTheGamesDefaults) {
  const auto car =
      EditedCar()
          .replace("data/tyres.ini", "INDEX=0", "INDEX=1")
          .replace("data/tyres.ini", "[THERMAL_FRONT]", "[FRONT_1]\nRADIUS=0.3\nRATE=0\n[THERMAL_FRONT]")
          .open();
  const Tyre tyre = front_of(*car).tyre();
  EXPECT_EQ(of(tyre.radius()), 0.3);
  EXPECT_EQ(of(tyre.width()), 0.15);
  EXPECT_NEAR(of(tyre.squash()), 3509.5275 / 220'000, 1e-9);
}

TEST(Gearing, GivesSpeedsOnTheDrivenTyres) {
  EditedCar edited = EditedCar().replace("data/tyres.ini", "RADIUS=0.32", "RADIUS=0.16");
  EXPECT_NEAR(of(gear_speeds(*edited.open()).back()), 298.21, 0.01);
  edited.replace("data/drivetrain.ini", "TYPE=RWD", "TYPE=FWD");
  EXPECT_NEAR(of(gear_speeds(*edited.open()).back()), 298.21 / 2, 0.01);
}

TEST(Gearing, ReadsTheLimiterAsTheGameDoes) {
  const auto with = [](const char* text) {
    return of(highest_rpm(*EditedCar().replace("data/engine.ini", "LIMITER=7500", text).open()));
  };
  EXPECT_EQ(with("LIMITER=7.5e3"), 7);
  EXPECT_EQ(with("LIMITER=0"), 8000);
}

TEST(Engine, FindsAPeakBetweenTwoRows) {
  // From 6,500 rpm the torque is 1.7 (397.5 - 0.027 rpm), so power peaks at 7,361 rpm.
  const auto car = EditedCar().open();
  const Dyno dyno = run_dyno(*car);
  EXPECT_NEAR(of(dyno.power), 260.452, 0.01);
  EXPECT_NEAR(of(dyno.power_rpm), 7361, 13);
  EXPECT_NEAR(of(dyno.torque), 408, 1e-9);
  EXPECT_EQ(of(dyno.torque_rpm), 5000);
  EXPECT_EQ(dyno.curve.back().rpm, 7500);
}

TEST(Engine, FindsAPeakOnARowBetweenTwoSteps) {
  const auto car = flat_engine("").add("data/power.lut", "0|100\n5110|100\n5111|300\n5112|100\n").open();
  EXPECT_EQ(of(run_dyno(*car).power_rpm), 5111);
}

TEST(Engine, TakesTheBestGearOfControllersThatReplaceTheBoost) {
  const auto car =
      flat_engine("MAX_BOOST=5\n[TURBO_1]\nMAX_BOOST=5\n")
          .add("data/ctrl_turbo0.ini", stage(0, "GEAR", "ADD", "LUT=(1=0.6|2=0)"))
          .add("data/ctrl_turbo1.ini", stage(0, "CONST", "ADD", "CONST_VALUE=2") +
                                           stage(1, "GEAR", "MULT", "LUT=(2=0|3=0.5|4=0)\nUP_LIMIT=0.9"))
          .open();
  const Dyno dyno = run_dyno(*car);
  EXPECT_EQ(dyno.gear, 3);
  EXPECT_NEAR(of(dyno.torque), 190, 1e-9);
  EXPECT_NEAR(of(dyno.power), 119.381, 0.001);
}

TEST(Engine, FollowsTheWastegateItsControllerAndItsSetting) {
  EditedCar edited =
      flat_engine("MAX_BOOST=2\nWASTEGATE=1\nCOCKPIT_ADJUSTABLE=1\n", "DEFAULT_TURBO_ADJUSTMENT=0.4\n");
  EXPECT_NEAR(of(run_dyno(*edited.open()).torque), 140, 1e-9);
  EXPECT_NEAR(of(run_dyno(*edited.open(), Boost::turned_up).torque), 200, 1e-9);
  edited.add("data/ctrl_wastegate0.ini", stage(0, "GAS", "ADD", "LUT=(0=0|1=1.5)"));
  EXPECT_NEAR(of(run_dyno(*edited.open()).torque), 160, 1e-9);
}

TEST(Engine, HasNoBoostWhereTheGameGivesNone) {
  for (const EditedCar& edited :
       {flat_engine("MAX_BOOST=1\nLAG_UP=1\n"), flat_engine("MAX_BOOST=1\n").add("data/ctrl_turbo0.ini", ""),
        flat_engine("MAX_BOOST=1\n").add("data/ctrl_turbo0.ini", stage(0, "GAS", "MULT", "LUT=(0=1|1=1)"))}) {
    const auto car = edited.open();
    EXPECT_EQ(of(run_dyno(*car).torque), 100);
    EXPECT_FALSE(run_dyno(*car).boost.value());
  }
}

TEST(Engine, IsHeldBackByAThrottleThatNeverOpens) {
  // At 7,500 rpm: -70 Nm of engine braking, and half of the way from there to 195 x 1.7.
  const auto car = EditedCar().add("data/throttle.lut", "0|0\n100|50\n").open();
  EXPECT_NEAR(run_dyno(*car).curve.back().torque, 130.75, 1e-9);
}

TEST(Engine, HasNoPowerRatherThanZero) {
  for (const char* rows : {"", "0|0\n8000|0\n"}) {
    const auto car = EditedCar().add("data/power.lut", rows).open();
    EXPECT_FALSE(run_dyno(*car).power.value());
    EXPECT_FALSE(electric_power(*car).value());
  }
}

TEST(Engine, CountsElectricMotorsApart) {
  EditedCar edited = EditedCar()
                         .add("data/motor.lut", "0|100\n9000|100\n")
                         .add("data/kers.ini", "[KERS]\nTORQUE_CURVE=motor.lut\n");
  EXPECT_NEAR(of(electric_power(*edited.open())), 78.540, 0.001);
  edited.add("data/ers.ini",
             "[KINETIC]\nTORQUE_CURVE=(0=50|9000=50)\n[FRONT_MOTORS]\nTORQUE_CURVE=(0=200|1000=200)\n");
  EXPECT_NEAR(of(electric_power(*edited.open())), 39.270 + 20.944, 0.001);
}

TEST(Engine, GivesThePowerOfStockCars) {
  const auto played = [](const std::string& name) { return testing::open_shared("corpus/played/" + name); };
  const auto ferrari = played("ks_ferrari_488_gtb");
  if (!ferrari) GTEST_SKIP() << "The shared test data is not beside the checkout.";
  EXPECT_NEAR(of(run_dyno(*ferrari).power), 423, 2);
  const auto porsche = played("ks_porsche_917_k");
  EXPECT_NEAR(of(run_dyno(*porsche).power) / kilowatts_per_bhp, 516.7, 0.1);
}

TEST(Aero, AddsUpTheWings) {
  // 1,867.6 Pa at 200 km/h, on 0.66975 m2 of drag and 0.3015 m2 of downforce.
  const auto car = EditedCar().open();
  EXPECT_NEAR(of(air_forces(*car, 200).drag), 1250.8, 0.1);
  EXPECT_NEAR(of(air_forces(*car, 200).downforce), 563.1, 0.1);
}

TEST(Aero, FollowsAWingsControllerAndGroundEffect) {
  const auto car = EditedCar()
                       .add("data/raise.lut", "0|0\n200|20\n")
                       .add("data/ground.lut", "0.05|3\n1.05|1\n")
                       .replace("data/aero.ini", "LUT_GH_CL=", "LUT_GH_CL=ground.lut")
                       .replace("data/aero.ini", "[WING_1]",
                                "[DYNAMIC_CONTROLLER_0]\nWING=1\nINPUT=SPEED_KMH\nCOMBINATOR=ADD\nLUT=raise."
                                "lut\nUP_LIMIT=14\n[WING_1]")
                       .open();
  EXPECT_NEAR(of(air_forces(*car, 200).downforce), 1867.59 * (2 * 0.039 + 0.375 * 1.1), 0.1);
}

TEST(Lookup, AgreesWithTheCurveEvenWhereItRunsBackwards) {
  std::mt19937 random(1);  // NOLINT(cert-msc32-c,cert-msc51-cpp): the same rows in every run.
  for (int round = 0; round < 20; ++round) {
    std::string rows;
    for (int row = 0; row < 6; ++row)
      rows += std::to_string(random() % 9) + "|" + std::to_string(random() % 99) + "\n";
    const auto car = EditedCar().add("data/power.lut", rows).open();
    const model::Curve* curve = car->curve(*car->key("engine.ini", "HEADER", "POWER_CURVE")).value;
    for (int half = -2; half < 20; ++half)
      EXPECT_NEAR(Lookup(curve).at(half / 2.0), curve->at(half / 2.0), 1e-9) << rows;
  }
}

}  // namespace
}  // namespace scrutineer::physics
