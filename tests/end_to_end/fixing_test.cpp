// fix changes only what was asked for, shows it, and leaves no car worse than it was.
#include "end_to_end/cars.hpp"

namespace scrutineer::testing {
namespace {

class Fixing : public Cars {
 protected:
  void SetUp() override { add_clean("cars"); }

  const std::string data = "cars/clean_coupe/data/";
};

TEST_F(Fixing, OnlyMakesTheFixesOfTheRulesNamedAndShowsEachEdit) {
  edit(data + "brakes.ini", "FRONT_SHARE=0.", "FRONT_SHARE=0,");
  edit(data + "engine.ini", "LIMITER=", "LIMITER =");
  EXPECT_THAT(run("scrutineer fix cars --unsafe --only 'brakes-ini/*'"),
              Exits(0, "  - FRONT_SHARE=0,", "  + FRONT_SHARE=0.", "Fixed 1 finding"));
  EXPECT_THAT(read(data + "engine.ini"), HasSubstr("LIMITER ="));
  EXPECT_THAT(run("scrutineer fix cars --only lights/verison"),
              Exits(2, "--only: there is no rule", "lights/version"));
}

TEST_F(Fixing, AFixThatWouldBringAWarningIsHeldBackAndTheOthersAreMade) {
  const std::string aero = read(data + "aero.ini") +
                           "[WING_3]\nNAME=OLD\nCHORD=1\nSPAN=1\nPOSITION=0,0,0\nLUT_AOA_CL=gone.lut\nLUT_"
                           "AOA_CD=gone.lut\nCL_GAIN=1\nCD_GAIN=1\nANGLE=0\n";
  write(data + "aero.ini", aero);
  edit(data + "engine.ini", "LIMITER=", "LIMITER =");
  EXPECT_THAT(run("scrutineer fix cars --unsafe"),
              Exits(0, "was held back, since it would bring a new", "gone.lut", "Fixed 1 finding"));
  EXPECT_EQ(read(data + "aero.ini"), aero);
}

TEST_F(Fixing, CarriesNoOtherEditIntoTheArchive) {
  edit(data + "engine.ini", "LIMITER=", "LIMITER =");
  place.must("scrutineer pack cars; cp cars/clean_coupe/data.acd before");
  edit(data + "car.ini", "TOTALMASS=1325", "TOTALMASS=1200");
  EXPECT_THAT(run("scrutineer fix --pack cars/clean_coupe; cmp before cars/clean_coupe/data.acd"),
              Exits(0, "data/ holds other values in car.ini", "Fixed 1 finding"));
}

TEST_F(Fixing, AFolderOfCarsKeepsEveryChecksumThatNoFixNeedsToChange) {
  edit(data + "engine.ini", "LIMITER=", "LIMITER=7100\nLIMITER=");
  write(data + "lights.ini", "[HEADER]\nVERSION=1\n[BRAKE_0]\nNAME=TAIL_LAMPS\nCOLOR=40,0,0\n");
  place.must("scrutineer pack cars; mv " + data + " loose; cp cars/clean_coupe/data.acd before");
  EXPECT_THAT(run("scrutineer fix --pack cars; cmp before cars/clean_coupe/data.acd"),
              Exits(0, "The data.acd of 1 car was left as it is"));
  EXPECT_THAT(run("scrutineer fix --pack cars/clean_coupe"), Exits(0, "Fixed 2 findings"));

  edit("loose/brakes.ini", "MAX_TORQUE=", "MAX_TORQUE =");
  place.must("mv loose " + data + "; scrutineer pack cars; rm -r " + data);
  EXPECT_THAT(run("scrutineer fix --pack cars"), Exits(0, "  + MAX_TORQUE=", "Packed"));
}

}  // namespace
}  // namespace scrutineer::testing
