#include "car/packing/unpacking.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "car/packing/packing.hpp"
#include "core/format.hpp"
#include "core/path.hpp"
#include "core/text.hpp"
#include "core/utf8.hpp"

namespace scrutineer::packing {
namespace {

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

Unpacked unpack_car(const io::FileSystem& files, const model::CarFolder& car,
                    const std::optional<std::string>& out) {
  if (car.archive == nullptr)
    throw UsageError(formatted("{} has no data.acd.", files.shown(car.place.disk_path)));
  if (const std::optional<std::string> obstacle = obstacle_to_unpacking(car)) {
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

}  // namespace scrutineer::packing
