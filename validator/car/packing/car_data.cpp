#include "car/packing/car_data.hpp"

#include <algorithm>

#include "car/model/data_changes.hpp"
#include "core/format.hpp"
#include "core/path.hpp"
#include "core/text.hpp"
#include "core/utf8.hpp"

namespace scrutineer::packing {
namespace {

bool is_below_data(const model::File& file) {
  return !file.in_data() && file.folded_path().starts_with("data/");
}

}  // namespace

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

std::string archive_of(const model::CarFolder& car, const std::vector<formats::AcdEntry>& entries) {
  const std::optional<formats::Acd> old =
      car.archive != nullptr ? car.archive->read(formats::read_acd) : std::nullopt;
  const std::string key = formats::acd_key(car.id);
  std::string bytes = formats::write_acd({old ? old->dlc_id : std::nullopt, entries}, key);

  io::MemorySource source(bytes);
  formats::Acd again = formats::read_acd(source);
  for (formats::AcdEntry& entry : again.entries) formats::unscramble(entry.bytes, key);
  const auto same = [](const formats::AcdEntry& a, const formats::AcdEntry& b) {
    return a.name == b.name && a.bytes == b.bytes;
  };
  if (!std::ranges::equal(again.entries, entries, same))
    throw UsageError(formatted("the data.acd for {} does not read back as it was packed.", car.id));
  return bytes;
}

formats::AcdEntry entry_of(const model::File& file) {
  const std::optional<std::string_view> bytes = file.text();
  if (bytes) return {.name = std::string(file.name()), .bytes = std::string(*bytes)};
  const std::optional<ReadError>& problem = file.problem();
  throw UsageError(formatted("{} cannot be packed: {}.", describe(file.location()),
                             problem ? problem->what() : "it is a Git LFS pointer, so run `git lfs pull`"));
}

CarData::CarData(const std::shared_ptr<const model::CarFolder>& files, const engine::Policy& policy,
                 const Exclusions& exclusions)
    : rewritten_by_game_(policy.texts_param("rewritten_by_game")),
      loose_car_(files),
      packed_car_(files, model::Car::Data::packed),
      loose_(select_files(loose_car_, files->loose_data, policy, exclusions)),
      packed_(files->archive == nullptr ? Selection()
                                        : select_files(packed_car_, files->packed_data, policy, exclusions)) {
}

bool CarData::has_loose_data() const { return std::ranges::any_of(loose_.files, &model::File::in_data); }

std::optional<std::string> CarData::obstacle() const {
  std::vector<std::string> below;
  for (const model::File* file : folder().files.all()) {
    if (is_below_data(*file) && loose_.has(file)) below.push_back(file->path());
  }
  if (below.empty()) return obstacle_to_packing(folder().id);
  return formatted("it needs {}, and data.acd holds no folders", some_of(below));
}

std::vector<formats::AcdEntry> CarData::entries() const {
  std::map<std::string_view, const model::File*> by_name;
  for (const model::File* file : folder().loose_data.all()) {
    if (!loose_.has(file)) continue;
    if (const auto [other, is_new] = by_name.emplace(file->folded_path(), file); !is_new) {
      throw UsageError(formatted("{} and {} are one file on Windows. Delete one of them.",
                                 describe(other->second->location()), file->name()));
    }
  }
  std::vector<formats::AcdEntry> entries;
  for (const auto& [name, file] : by_name) {
    formats::AcdEntry& entry = entries.emplace_back(entry_of(*file));
    const auto asked = loose_.spellings.find(file);
    if (asked == loose_.spellings.end()) continue;
    if (asked->second.size() > 1) {
      throw UsageError(formatted(
          "{} cannot be packed: the data names it as {}, and inside data.acd the game finds only one "
          "spelling. Use the same one everywhere.",
          describe(file->location()), join({asked->second.begin(), asked->second.end()}, " and as ")));
    }
    entry.name = *asked->second.begin();
  }
  return entries;
}

std::vector<std::string> CarData::loose_strays() const {
  std::vector<std::string> paths;
  for (const model::File* file : folder().files.all()) {
    if (file->folded_path().starts_with("data/") && !loose_.has(file)) paths.push_back(file->path());
  }
  return paths;
}

std::vector<std::string> CarData::packed_strays() const {
  std::vector<std::string> names;
  for (const model::File* entry : folder().packed_data.all()) {
    const model::File* twin = loose_twin(*entry);
    if (!packed_.has(entry) || (twin != nullptr && !loose_.has(twin))) names.emplace_back(entry->name());
  }
  return names;
}

/// `unpack` writes a name in UTF-8, whatever it was in.
const model::File* CarData::loose_twin(const model::File& entry) const {
  return folder().loose_data.find(to_utf8(entry.name()));
}

std::vector<std::string> CarData::only_in_archive() const {
  std::vector<std::string> names;
  for (const model::File* entry : folder().packed_data.all()) {
    if (packed_.has(entry) && loose_twin(*entry) == nullptr && is_portable_name(to_utf8(entry->name())))
      names.emplace_back(entry->name());
  }
  return names;
}

bool CarData::is_up_to_date(bool may_hold_more) const {
  if (folder().archive == nullptr || folder().archive_cause != nullptr ||
      (!may_hold_more && !only_in_archive().empty()))
    return false;
  std::set<const model::File*> matched;
  for (const model::File* entry : folder().packed_data.all()) {
    const model::File* twin = loose_twin(*entry);
    // Of two entries with one name, the game reads the first.
    if (twin == nullptr || !matched.insert(twin).second || !(loose_.has(twin) || packed_.has(entry)))
      continue;
    const auto asked = loose_.spellings.find(twin);
    const bool is_spelt_alike =
        to_utf8(entry->name()) == twin->name() ||
        (asked != loose_.spellings.end() && asked->second.contains(std::string(entry->name())));
    if (!is_spelt_alike || !twin->text() || !model::same_text(entry->text().value_or(""), *twin->text()))
      return false;
  }
  return std::ranges::all_of(folder().loose_data.all(), [&](const model::File* file) {
    return matched.contains(file) || !loose_.has(file);
  });
}

std::vector<std::string> CarData::files_with_other_values() const {
  if (is_up_to_date()) return {};
  std::vector<std::string> names = only_in_archive();
  for (const model::File* file : folder().loose_data.all()) {
    const model::File* entry = folder().packed_data.find(file->name());
    if (!loose_.has(file) && !packed_.has(entry)) continue;
    if (entry == nullptr || views::has_other_values(loose_car_, *entry, *file))
      names.emplace_back(file->name());
  }
  std::erase_if(names, [this](const std::string& name) { return matches_any(name, rewritten_by_game_); });
  return names;
}

}  // namespace scrutineer::packing
