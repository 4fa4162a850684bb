#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "car/model/car_folder.hpp"
#include "io/packed_data.hpp"
#include "workspace/discovery/plan.hpp"
#include "workspace/fixing/repair.hpp"

// Lets `fix` treat the entries of data.acd as files.
namespace scrutineer::workspace {

/// Why the car's data.acd cannot be packed again, as a clause. Empty if it can, or if there is none.
std::optional<std::string> obstacle_to_repacking(const model::CarFolder& car);

/// The same where data/ holds edits of its own, which a fix must not carry into data.acd unseen.
std::optional<std::string> unpacked_edits(const Plan& plan, const Target& target);

/// As plan_repair(), for the data folder and for the entries of data.acd that it lacks.
Repair plan_repair_through_archive(const std::shared_ptr<const model::CarFolder>& car,
                                   const FindFaults& find_faults, const IsWanted& is_wanted);

/// The data.acd with those same files, once repaired. Empty when the old one holds just that. Throws
/// UsageError.
std::optional<PackedData> repacked(const Plan& plan, const Target& target,
                                   const std::vector<RepairedFile>& repaired);

/// Whether the game would read anything from the repaired archive that it does not from the old one.
bool changes_the_game(const Plan& plan, const Target& target, const model::CarFolder& car,
                      const PackedData& archive, const std::vector<RepairedFile>& repaired);

}  // namespace scrutineer::workspace
