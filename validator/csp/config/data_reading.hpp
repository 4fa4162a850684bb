#pragma once

#include <string_view>
#include <vector>

#include "csp/conventions.hpp"
#include "ini/model/script.hpp"

namespace scrutineer::csp {

/// car.ini's VERSION switches extended physics on.
bool has_extended_physics(std::string_view car_ini, const Conventions& conventions);

/// Those with a row in a schema of CSP's, which the game itself never reads.
std::vector<const model::Key*> own_keys(const model::Script& script, const Conventions& conventions);

/// It is one of those.
bool is_own_key(const model::Key& key, const Conventions& conventions);

/// With extended physics, blanks do no harm before a value, nor around a key that CSP reads itself.
void trim_as_csp_does(std::string_view file, std::vector<formats::IniLine>& lines,
                      const Conventions& conventions);

}  // namespace scrutineer::csp
