#pragma once

#include <optional>
#include <string>

namespace scrutineer::inspect {

/// Describes a KN5 model, a clip, a driver pose, a data.acd or a game INI, as stable text or as JSON.
/// A model is known by its first bytes, the others by their extension. Empty when the file is none of them.
/// `car_id` unlocks a data.acd whose folder is named otherwise. Throws ReadError.
std::optional<std::string> inspect_car_file(const std::string& path, bool as_json,
                                            const std::optional<std::string>& car_id);

}  // namespace scrutineer::inspect
