#pragma once

#include "core/spec.hpp"
#include "workspace/settings/scope.hpp"

namespace scrutineer::workspace {

/// The figures of each car in the scope, in the order of its paths. A car that cannot be read has a row
/// that says why. Throws UsageError where there is no car, or an archive cannot be opened.
SpecSheet specs(const Scope& scope);

}  // namespace scrutineer::workspace
