#pragma once

#include <string>

#include "core/portrait.hpp"

// The pictures of the HTML report. Each is empty when the portrait has nothing for it.
namespace scrutineer::report {

std::string collider_figure(const Portrait& portrait);
std::string budget_figure(const Portrait& portrait);
std::string power_figure(const Portrait& portrait);

}  // namespace scrutineer::report
