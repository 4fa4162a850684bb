#include "end_to_end/cars.hpp"

namespace scrutineer::testing {
namespace {

using OldIds = Cars;

TEST_F(OldIds, KeepTheirBaselineEntriesAndLoadInSettings) {
  add_clean(".");
  for (const std::string path : {"clean_coupe/data/brakes.ini", "clean_coupe/data/power.lut"})
    write(path, read(path) + std::string(64, '\0'));
  write("clean_coupe/sfx/clean_coupe.bank", "");
  write("scrutineer.ini", "[levels]\nini/zero-bytes = off\n[params]\ncsp_switches = a, b\n");
  EXPECT_THAT(run("scrutineer check"), Exits(1, "3 errors", "ini/zero-bytes no longer has an effect",
                                             "csp_switches no longer has an effect"));

  // As the program wrote it when these were three rules.
  write("known",
        "scrutineer baseline 2\n"
        "target\tfile\trule\tsubject\tlevel\tfingerprint\n"
        "clean_coupe\tclean_coupe/data/brakes.ini\tini/zero-bytes\tbrakes.ini\terror\t38fa72e65b3718da\n"
        "clean_coupe\tclean_coupe/data/power.lut\ttable/zero-bytes\tpower.lut\terror\td00e6edcf1109690\n"
        "clean_coupe\tclean_coupe/sfx/clean_coupe.bank\tsound/bank-empty\tsfx/clean_coupe.bank\terror\t"
        "90ace16c139d24ee\n");
  EXPECT_THAT(run("scrutineer check --baseline known"), Exits(0, "hides 3 known findings"));
}

}  // namespace
}  // namespace scrutineer::testing
