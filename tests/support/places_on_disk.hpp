#pragma once

#include "host/disk.hpp"
#include "workspace/discovery/discovery.hpp"

namespace scrutineer::testing {

inline std::vector<engine::Place> places_on_disk(const std::string& path, const engine::RuleSet& rules) {
  std::vector<workspace::Gap> gaps;
  return workspace::discover(host::file_system(), path, rules, gaps);
}

}  // namespace scrutineer::testing
