#include "workspace/packing.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "car/model/car.hpp"
#include "core/format.hpp"
#include "core/path.hpp"
#include "core/text.hpp"
#include "core/utf8.hpp"
#include "host/disk.hpp"
#include "workspace/car_data.hpp"
#include "workspace/paths.hpp"

namespace scrutineer::workspace {
namespace {

void note_inferred_id(const model::CarFolder& car, std::vector<std::string>& remarks) {
  if (car.id_source == nullptr) return;
  remarks.push_back(
      printable(formatted("The key is not the folder's name, {}, but {}, which {} gives as the car's id.",
                          car.place.name, car.id, car.id_source->path())));
}

PackedData pack_car(const io::FileSystem& files, const packing::CarData& data) {
  const model::CarFolder& car = data.folder();
  const auto refuse = [&](const std::string& obstacle, std::string_view remedy) {
    throw UsageError(formatted("{} cannot be packed: {}. {}", files.shown(car.place.path), obstacle, remedy));
  };
  if (const std::optional<std::string> obstacle = packing::obstacle_to_packing(car.id))
    refuse(*obstacle, "Rename the folder, or give its name in the game as --car-id.");
  if (const std::optional<std::string> obstacle = data.obstacle())
    refuse(*obstacle, "Move such files into data/ itself and name them there, or leave the car unpacked.");
  if (const std::optional<std::string> obstacle = obstacle_to_replacing(car))
    refuse(*obstacle, "Delete the link first.");

  const bool is_up_to_date = data.is_up_to_date();
  PackedData packed =
      packed_in_place(files, car, is_up_to_date ? std::vector<formats::AcdEntry>() : data.entries());
  const auto remark = [&](std::string_view sentence, const std::vector<std::string>& names) {
    if (!names.empty()) packed.remarks.push_back(replace_all(sentence, "{}", printable(join(names, ", "))));
  };
  note_inferred_id(car, packed.remarks);
  if (is_up_to_date) {
    remark(
        "Nothing reads {} in data.acd. Servers compare its bytes, so it stays as it is until the data "
        "changes, "
        "or until you delete it and pack again.",
        data.packed_strays());
  } else if (const std::optional<std::string> obstacle = packing::obstacle_to_unpacking(car)) {
    packed.remarks.push_back(formatted("The old data.acd cannot be read: {}.", *obstacle));
  } else {
    remark("Dropped, since data/ lacks them: {}.", data.only_in_archive());
  }
  remark("Left out, since nothing reads or names them: {}.", data.loose_strays());
  return packed;
}

/// In a hidden folder, which no check and no release looks into. An earlier backup is never replaced.
std::string keep_backup(const io::FileSystem& files, const std::string& path, const std::string& bytes) {
  const std::string folder = join_path(parent_path(path), ".scrutineer-backups");
  if (files.absolute(folder) != folder)
    throw UsageError(
        formatted("{} is a link, so the old data.acd cannot be kept there", files.shown(folder)));
  if (!files.kind_at(folder)) host::write_file(files.shown(join_path(folder, ".gitignore")), "*\n");
  for (int number = 1;; ++number) {
    std::string backup = formatted("{}/data.{}.acd", folder, number);
    if (!io::path_in_any_case(*files.tree, folder, file_name(backup))) {
      host::write_file(files.shown(backup), bytes);
      return backup;
    }
    if (files.kind_at(backup) == io::Entry::Kind::file && files.read_whole(backup) == bytes) return backup;
  }
}

const Target& one_car(const Plan& plan, bool has_out) {
  if (!has_out) cars_on_disk(plan, "unpack` without `--out");
  std::vector<const Target*> cars;
  for (const Target& target : plan.targets) {
    if (const std::optional<ReadError>& problem = target.place.problem)
      throw UsageError(
          formatted("{} cannot be read: {}.", plan.files.shown(target.place.disk_path), problem->what()));
    if (target.is_car()) cars.push_back(&target);
  }
  if (cars.size() == 1) return *cars.front();
  throw UsageError(formatted("`unpack` takes one car, and there are {} in {}.", cars.size(),
                             plan.files.shown(plan.paths.front())));
}

/// Where the data goes by default. It is never a link that leaves the car.
std::string data_folder_of(const io::FileSystem& files, const std::string& car) {
  std::string folder = io::path_in_any_case(*files.tree, car, "data").value_or(join_path(car, "data"));
  if (!is_within(files.absolute(folder), car))
    throw UsageError(
        formatted("{} is a link to a place outside the car. Name that place as --out.", files.shown(folder)));
  return folder;
}

/// Git changes line ends, so those make no difference.
bool holds(const io::FileSystem& files, const std::string& path, std::string_view bytes) {
  return files.kind_at(path) == io::Entry::Kind::file &&
         model::same_text(files.read_whole(files.shown(path)), bytes);
}

}  // namespace

std::vector<PackedData> pack(const Scope& scope) {
  const Plan plan(scope);
  const std::vector<const Target*> cars = cars_on_disk(plan, "pack");
  refuse_links_into_other_cars(plan, scope);
  std::vector<PackedData> archives;
  for (const Target* target : cars) {
    const packing::CarData data = data_of(plan, *target);
    const model::CarFolder& car = data.folder();
    if (data.has_loose_data()) {
      archives.push_back(pack_car(plan.files, data));
    } else if (std::ranges::count(plan.paths, car.place.path) > 0 ||
               (archives.empty() && target == cars.back())) {
      throw UsageError(formatted(
          "{} has no files in a data folder, so there is nothing to pack.{}{}",
          plan.files.shown(car.place.path),
          car.archive != nullptr ? " `scrutineer unpack` makes them from data.acd." : "",
          target->bases.empty() ? "" : " To take the base's data instead, delete the car's data.acd."));
    }
  }
  return archives;
}

std::optional<std::string> write_packed(const io::FileSystem& files, const PackedData& data) {
  const std::string shown = files.shown(data.path);
  std::optional<std::string> backup;
  host::replace_file(shown, [&](const std::string& draft) {
    host::write_draft(draft, shown, data.bytes);
    if (files.read_whole(draft) != data.bytes)
      throw UsageError(formatted("cannot write {}: the disk does not give back what was written", shown));
    if (data.before && files.read_whole(shown) != data.before)
      throw UsageError(formatted("{} was changed by something else meanwhile", shown));
    if (data.before) backup = keep_backup(files, data.path, *data.before);
    return true;
  });
  return backup;
}

Unpacked unpack(const Scope& scope, const std::optional<std::string>& out) {
  const Plan plan(scope);
  const io::FileSystem& files = plan.files;
  const std::string& named = plan.paths.front();
  if (file_extension(named) == "acd" && !equals_ignoring_case(file_name(named), "data.acd"))
    throw UsageError(
        formatted("{} is not named data.acd. Copy it under that name into a folder named as its car.",
                  files.shown(named)));
  plan.require_targets();
  if (!out) refuse_links_into_other_cars(plan, scope);
  const Target& target = one_car(plan, out.has_value());
  const model::CarFolder car(target.place, plan.options_for(target).open);
  if (car.archive == nullptr)
    throw UsageError(formatted("{} has no data.acd.", files.shown(target.place.disk_path)));
  if (const std::optional<std::string> obstacle = packing::obstacle_to_unpacking(car)) {
    const std::string remedy = printable(
        formatted(" Give --car-id {}.", car.packed_as.value_or("with the name that the folder had")));
    throw UsageError(formatted("{} cannot be unpacked: {}.{}", files.shown(describe(car.archive->location())),
                               *obstacle, car.archive_cause == model::causes::wrong_key ? remedy : ""));
  }

  Unpacked result{.folder = out ? files.absolute(*out) : data_folder_of(files, car.place.path)};
  if (files.kind_at(result.folder).value_or(io::Entry::Kind::folder) != io::Entry::Kind::folder)
    throw UsageError(formatted("{} is not a folder.", files.shown(result.folder)));
  note_inferred_id(car, result.remarks);
  std::map<std::string, std::string> taken;
  for (const io::Entry& entry : io::list_or_none(*files.tree, result.folder))
    taken[fold_file_name(entry.name)] = join_path(result.folder, entry.name);
  std::vector<std::string> differing;
  std::set<std::string> claimed;
  for (const model::File* entry : car.packed_data.all()) {
    const std::string name = to_utf8(entry->name());
    const std::string shown = printable(shortened(name, 200));
    const std::optional<std::string_view> bytes = entry->text();
    const model::File* loose = out ? nullptr : car.loose_data.find(name);
    if (!is_portable_name(name) || !bytes) {
      result.skipped.push_back(
          formatted("The entry {} was not written: {}.", shown,
                    bytes ? "its name cannot be that of a file in the folder" : "it is too large"));
    } else if (car.packed_data.find(entry->name()) != entry) {
      result.remarks.push_back(
          formatted("There are several entries named {}, of which the game reads the first.", shown));
    } else if (!claimed.insert(fold_file_name(name)).second) {
      result.skipped.push_back(formatted(
          "The entry {} was not written: an earlier one has the same name in another encoding.", shown));
    } else if (const auto own = taken.find(fold_file_name(name)); own != taken.end()) {
      holds(files, own->second, *bytes) ? void(++result.present) : differing.push_back(name);
    } else if (loose != nullptr && model::same_text(loose->text().value_or(""), *bytes)) {
      ++result.present;  // A base has it.
    } else {
      result.files.push_back({join_path(result.folder, name), std::string(*bytes)});
    }
  }
  if (!differing.empty()) {
    throw UsageError(
        formatted("nothing was unpacked: {} has another version of {}, and a file that differs is never "
                  "overwritten. Move it away, or give another folder as --out.",
                  files.shown(result.folder), some_of(differing)));
  }
  return result;
}

}  // namespace scrutineer::workspace
