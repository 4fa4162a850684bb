#include "car/packing/packing.hpp"

#include <algorithm>

#include "core/format.hpp"
#include "core/path.hpp"
#include "core/text.hpp"
#include "core/utf8.hpp"

namespace scrutineer::packing {
namespace {

/// In a hidden folder, which no check and no release looks into. An earlier backup is never replaced.
std::string keep_backup(const io::FileSystem& files, const std::string& path, const std::string& bytes) {
  const std::string folder = join_path(parent_path(path), ".scrutineer-backups");
  if (files.absolute(folder) != folder)
    throw UsageError(
        formatted("{} is a link, so the old data.acd cannot be kept there", files.shown(folder)));
  if (!files.kind_at(folder))
    files.machine->write_file(files.shown(join_path(folder, ".gitignore")), "*\n", {});
  for (int number = 1;; ++number) {
    std::string backup = formatted("{}/data.{}.acd", folder, number);
    if (!io::path_in_any_case(*files.tree, folder, file_name(backup))) {
      files.machine->write_file(files.shown(backup), bytes, {});
      return backup;
    }
    if (files.kind_at(backup) == io::Entry::Kind::file && files.read_whole(backup) == bytes) return backup;
  }
}

}  // namespace

void note_inferred_id(const model::CarFolder& car, std::vector<std::string>& remarks) {
  if (car.id_source == nullptr) return;
  remarks.push_back(
      printable(formatted("The key is not the folder's name, {}, but {}, which {} gives as the car's id.",
                          car.place.name, car.id, car.id_source->path())));
}

std::optional<std::string> obstacle_to_replacing(const model::CarFolder& car) {
  const auto is_linked = [](const io::Entry& entry) {
    return entry.kind == io::Entry::Kind::link && equals_ignoring_case(entry.name, "data.acd");
  };
  if (std::ranges::none_of(io::list_or_none(*car.place.tree, car.place.path), is_linked)) return std::nullopt;
  return "its data.acd is a link, and writing it would change the file that it leads to";
}

PackedData packed_in_place(const io::FileSystem& files, const model::CarFolder& car,
                           const std::vector<formats::AcdEntry>& entries) {
  const std::optional<std::string> old = io::path_in_any_case(*files.tree, car.place.path, "data.acd");
  const auto before = old ? std::optional(files.read_whole(files.shown(*old))) : std::nullopt;
  return {.path = old.value_or(join_path(car.place.path, "data.acd")),
          .id = car.id,
          .entries = entries.size(),
          .bytes = entries.empty() ? before.value_or("") : archive_of(car, entries),
          .before = before};
}

PackedData pack_car(const io::FileSystem& files, const CarData& data) {
  const model::CarFolder& car = data.folder();
  const auto refuse = [&](const std::string& obstacle, std::string_view remedy) {
    throw UsageError(formatted("{} cannot be packed: {}. {}", files.shown(car.place.path), obstacle, remedy));
  };
  if (const std::optional<std::string> obstacle = obstacle_to_packing(car.id))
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
  } else if (const std::optional<std::string> obstacle = obstacle_to_unpacking(car)) {
    packed.remarks.push_back(formatted("The old data.acd cannot be read: {}.", *obstacle));
  } else {
    remark("Dropped, since data/ lacks them: {}.", data.only_in_archive());
  }
  remark("Left out, since nothing reads or names them: {}.", data.loose_strays());
  return packed;
}

std::optional<std::string> write_packed(const io::FileSystem& files, const PackedData& data) {
  const std::string shown = files.shown(data.path);
  std::optional<std::string> backup;
  files.machine->write_file(shown, data.bytes, [&](const std::string& draft) {
    if (files.read_whole(draft) != data.bytes)
      throw UsageError(formatted("cannot write {}: the disk does not give back what was written", shown));
    if (data.before && files.read_whole(shown) != data.before)
      throw UsageError(formatted("{} was changed by something else meanwhile", shown));
    if (data.before) backup = keep_backup(files, data.path, *data.before);
    return true;
  });
  return backup;
}

}  // namespace scrutineer::packing
