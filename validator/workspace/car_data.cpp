#include "workspace/car_data.hpp"

#include <algorithm>

#include "core/format.hpp"
#include "core/path.hpp"
#include "core/text.hpp"
#include "core/utf8.hpp"
#include "workspace/paths.hpp"

namespace scrutineer::workspace {

std::vector<const Target*> cars_on_disk(const Plan& plan, std::string_view command) {
  plan.require_targets();
  std::vector<const Target*> cars;
  for (const Target& target : plan.targets) {
    const std::string shown = plan.files.shown(target.place.disk_path);
    if (target.gap) throw UsageError(target.gap->sentence(shown));
    if (plan.is_packed(target))
      throw UsageError(
          formatted("{} is an archive, and `{}` takes a car's folder. Extract it first.", shown, command));
    if (!target.is_car()) continue;
    if (target.place.bare) {
      throw UsageError(
          formatted("{} holds data files, but `{}` takes a car's folder. Put them in a folder named "
                    "data, inside one that is named as the car is.",
                    shown, command));
    }
    cars.push_back(&target);
  }
  if (cars.empty())
    throw UsageError(formatted("there is no car in {}.", plan.files.shown(plan.paths.front())));
  return cars;
}

std::optional<std::string> obstacle_to_packing(const std::string& id) {
  constexpr size_t shortest_id = 4;
  if (std::ranges::any_of(id, [](unsigned char c) { return c >= 0x80; }))
    return formatted(
        "the name {} is not ASCII, and the key that the game derives from such a name is not known",
        printable(id));
  if (id.size() < shortest_id)
    return formatted("the name {} is shorter than the {} characters that the key needs", printable(id),
                     shortest_id);
  return std::nullopt;
}

std::optional<std::string> obstacle_to_unpacking(const model::CarFolder& car) {
  const model::Cause cause = car.archive_cause;
  if (cause == nullptr) return std::nullopt;
  if (cause == model::causes::encrypted) return "it is encrypted";
  if (cause == model::causes::lfs_pointer) return "it is a Git LFS pointer, so run `git lfs pull`";
  if (const std::optional<ReadError>& problem = car.archive->problem()) return problem->what();
  return printable(
      formatted("its key comes from the folder's name, and it was not packed for a folder named {}{}", car.id,
                car.packed_as ? " but for " + *car.packed_as : ""));
}

std::vector<formats::AcdEntry> entries_of(const io::FileSystem& files, std::vector<const model::File*> data) {
  const auto folded = [](const model::File* file) { return fold_file_name(file->name()); };
  const auto shown = [&](const model::File* file) { return files.shown(describe(file->location())); };
  std::ranges::stable_sort(data, {}, folded);
  if (const auto twice = std::ranges::adjacent_find(data, {}, folded); twice != data.end()) {
    throw UsageError(formatted("{} and {} are one file on Windows. Delete one of them.", shown(*twice),
                               (*std::next(twice))->name()));
  }
  std::vector<formats::AcdEntry> entries;
  for (const model::File* file : data) {
    const std::optional<std::string_view> bytes = file->text();
    if (!bytes) {
      const std::optional<ReadError>& problem = file->problem();
      throw UsageError(
          formatted("{} cannot be packed: {}.", shown(file),
                    problem ? problem->what() : "it is a Git LFS pointer, so run `git lfs pull`"));
    }
    entries.push_back({.name = std::string(file->name()), .bytes = std::string(*bytes)});
  }
  return entries;
}

std::optional<uint32_t> dlc_id_of(const model::CarFolder& car) {
  const std::optional<formats::Acd> old =
      car.archive != nullptr ? car.archive->read(formats::read_acd) : std::nullopt;
  return old ? old->dlc_id : std::nullopt;
}

std::string archive_of(const std::string& id, const std::vector<formats::AcdEntry>& entries,
                       std::optional<uint32_t> dlc_id) {
  const std::string key = formats::acd_key(id);
  std::string bytes = formats::write_acd({dlc_id, entries}, key);
  io::MemorySource source(bytes);
  formats::Acd again = formats::read_acd(source);
  for (formats::AcdEntry& entry : again.entries) formats::unscramble(entry.bytes, key);
  const auto same = [](const formats::AcdEntry& a, const formats::AcdEntry& b) {
    return a.name == b.name && a.bytes == b.bytes;
  };
  if (!std::ranges::equal(again.entries, entries, same))
    throw UsageError(formatted("the data.acd for {} does not read back as it was packed.", id));
  return bytes;
}

PackedData packed_in_place(const io::FileSystem& files, const model::CarFolder& car,
                           const std::vector<formats::AcdEntry>& entries) {
  const std::optional<std::string> old = io::path_in_any_case(*files.tree, car.place.path, "data.acd");
  return {.path = old.value_or(join_path(car.place.path, "data.acd")),
          .id = car.id,
          .entries = entries.size(),
          .bytes = archive_of(car.id, entries, dlc_id_of(car)),
          .before = old ? std::optional(files.read_whole(files.shown(*old))) : std::nullopt};
}

std::vector<std::string> only_in_archive(const model::CarFolder& car) {
  std::vector<std::string> names;
  for (const model::File* file : car.completed_data.all()) {
    if (file->packed()) names.emplace_back(file->name());
  }
  return names;
}

bool is_below_data(const model::File& file) {
  return !file.in_data() && lower(file.path()).starts_with("data/");
}

std::string some_of(const std::vector<std::string>& names) {
  constexpr size_t most_named = 8;
  if (names.size() <= most_named + 1) return printable(join(names, ", "));
  return printable(formatted("{} and {} more", join({names.begin(), names.begin() + most_named}, ", "),
                             names.size() - most_named));
}

}  // namespace scrutineer::workspace
