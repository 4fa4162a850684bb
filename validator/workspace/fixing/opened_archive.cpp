#include "workspace/fixing/opened_archive.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "car/model/data_changes.hpp"
#include "car/packing/packing.hpp"
#include "core/format.hpp"
#include "core/path.hpp"
#include "core/text.hpp"
#include "core/utf8.hpp"
#include "io/memory_tree.hpp"
#include "io/overlay_tree.hpp"
#include "io/tree_view.hpp"
#include "io/without_tree.hpp"
#include "workspace/discovery/bases.hpp"
#include "workspace/settings/paths.hpp"
#include "workspace/shipping/car_data.hpp"

namespace scrutineer::workspace {
namespace {

/// Only a place outside any archive is given a fix.
std::string opened_path(const Location& location) { return join_path(location.path, location.inner); }

class OpenedArchive : public io::TreeView {
 public:
  explicit OpenedArchive(std::shared_ptr<const model::CarFolder> car)
      : TreeView(car->place.tree),
        car_(std::move(car)),
        loose_folder_(io::path_in_any_case(*car_->place.tree, car_->place.path, "data")),
        data_folder_(loose_folder_.value_or(join_path(car_->place.path, "data"))) {
    for (const model::File* file : car_->completed_data.all()) {
      if (file->packed() && is_portable_name(file->name()))
        entries_[join_path(data_folder_, file->name())] = file;
    }
  }

  std::vector<io::Entry> list(const std::string& folder) const override {
    std::vector<io::Entry> listed =
        folder != data_folder_ || loose_folder_ ? TreeView::list(folder) : std::vector<io::Entry>();
    if (folder == data_folder_) {
      for (const auto& [path, file] : entries_) listed.push_back({std::string(file->name())});
    } else if (folder == car_->place.path) {
      std::erase_if(listed, [&](const io::Entry& entry) { return entry.name == car_->archive->name(); });
      if (!loose_folder_) listed.push_back({"data", io::Entry::Kind::folder});
    }
    std::ranges::sort(listed, {}, &io::Entry::name);
    return listed;
  }

  std::unique_ptr<io::Source> open(const std::string& path) const override {
    const auto entry = entries_.find(path);
    if (entry == entries_.end()) return TreeView::open(path);
    io::check_text_size(entry->second->size());
    return std::make_unique<io::MemorySource>(entry->second->text().value_or(""));
  }

  Location locate(const std::string& path) const override {
    const auto entry = entries_.find(path);
    return entry == entries_.end() ? TreeView::locate(path)
                                   : Location{.path = opened_path(entry->second->location())};
  }

 private:
  std::shared_ptr<const model::CarFolder> car_;
  std::optional<std::string> loose_folder_;
  std::string data_folder_;
  std::map<std::string, const model::File*> entries_;
};

std::vector<formats::AcdEntry> entries_in(const model::FileIndex& archive) {
  std::vector<formats::AcdEntry> entries;
  for (const model::File* file : archive.all()) entries.push_back(packing::entry_of(*file));
  return entries;
}

std::vector<formats::AcdEntry> with_repairs(std::vector<formats::AcdEntry> entries,
                                            const model::CarFolder& car,
                                            const std::vector<RepairedFile>& repaired) {
  for (const RepairedFile& file : repaired) {
    const auto is_it = [&](const formats::AcdEntry& entry) {
      const model::File* source = car.completed_data.find(entry.name);
      return source != nullptr && source->location().path == file.path &&
             source->location().inner == file.inner;
    };
    if (const auto entry = std::ranges::find_if(entries, is_it); entry != entries.end())
      entry->bytes = file.after;
  }
  return entries;
}

}  // namespace

std::optional<std::string> obstacle_to_repacking(const model::CarFolder& car) {
  if (car.archive == nullptr) return std::nullopt;
  if (std::optional<std::string> obstacle = packing::obstacle_to_packing(car.id)) return obstacle;
  if (std::optional<std::string> obstacle = packing::obstacle_to_replacing(car)) return obstacle;
  // data/ can stand in for an archive that is damaged or has another key, but not for one that is protected.
  const bool is_replaceable = !car.loose_data.all().empty() && car.archive_cause != model::causes::encrypted;
  return is_replaceable ? std::nullopt : packing::obstacle_to_unpacking(car);
}

std::optional<std::string> unpacked_edits(const Plan& plan, const Target& target) {
  const auto data = data_of(plan, target);
  if (data->folder().archive_cause != nullptr || !data->has_loose_data()) return std::nullopt;
  std::vector<std::string> edited = data->files_with_other_values();
  std::erase_if(edited,
                [&](const std::string& name) { return data->folder().loose_data.find(name) == nullptr; });
  if (edited.empty()) return std::nullopt;
  return formatted("data/ holds other values in {}, which only `scrutineer pack` packs", some_of(edited));
}

Repair plan_repair_through_archive(const std::shared_ptr<const model::CarFolder>& car,
                                   const FindFaults& find_faults, const IsWanted& is_wanted) {
  engine::Place place = car->place;
  place.tree = std::make_shared<OpenedArchive>(car);
  Repair repair = plan_repair(place, find_faults, is_wanted);
  const std::string archive = car->archive->location().path;
  for (RepairedFile& file : repair.files) {
    if (parent_path(file.path) != archive) continue;
    file.inner = file_name(file.path);
    file.path = archive;
  }
  if (!car->loose_data.all().empty()) return repair;

  // The game reads an entry more leniently than a loose file, so only what the packed car shows is a reason.
  const std::vector<Finding> opened = std::exchange(repair.remaining, find_faults(car->place));
  std::erase_if(repair.files, [&](const RepairedFile& file) {
    const auto was_fixed = [&](const Finding& finding) {
      return finding.location.inner == file.inner &&
             std::ranges::count(file.fixed, finding.rule, &Finding::rule) > 0;
    };
    return !file.inner.empty() && std::ranges::none_of(repair.remaining, was_fixed);
  });
  if (!repair.files.empty()) {
    io::MemoryTree::Files written;
    for (const RepairedFile& file : repair.files) written[file.path] = file.after;
    written[archive] =
        packing::archive_of(*car, with_repairs(entries_in(car->packed_data), *car, repair.files));
    place.tree = std::make_shared<io::OverlayTree>(std::make_shared<io::MemoryTree>(std::move(written)),
                                                   car->place.tree);
    repair.remaining = find_faults(place);
  }
  // Only the opened archive shows which of these have a fix that was not taken.
  for (Finding& finding : repair.remaining) {
    const auto same = std::ranges::find_if(opened, [&](const Finding& other) {
      return other.rule == finding.rule && other.location.path == opened_path(finding.location) &&
             other.subject == finding.subject;
    });
    if (same != opened.end()) finding = *same;
  }
  return repair;
}

std::optional<PackedData> repacked(const Plan& plan, const Target& target,
                                   const std::vector<RepairedFile>& repaired) {
  // What belongs in the archive, and under which name, depends on the repaired text.
  io::MemoryTree::Files written;
  for (const RepairedFile& file : repaired) {
    if (file.inner.empty()) written[file.path] = file.after;
  }
  const bool has_packed_repairs = written.size() < repaired.size();
  Target after = target;
  after.place.tree = assembled(std::make_shared<io::OverlayTree>(
                                   std::make_shared<io::MemoryTree>(std::move(written)), plan.files().tree),
                               target.place.path, target.bases);
  const auto data = data_of(plan, after);
  const model::CarFolder& car = data->folder();

  std::vector<formats::AcdEntry> entries = data->entries();
  const bool has_loose_edits =
      (!repaired.empty() || car.archive_cause != nullptr) && !data->is_up_to_date(true);
  if (!has_loose_edits && !has_packed_repairs) return std::nullopt;
  for (formats::AcdEntry& old : entries_in(car.packed_data)) {
    if (car.loose_data.find(old.name) == nullptr) entries.push_back(std::move(old));
  }
  return packing::packed_in_place(plan.files(), car, with_repairs(std::move(entries), car, repaired));
}

bool changes_the_game(const Plan& plan, const Target& target, const model::CarFolder& car,
                      const PackedData& archive, const std::vector<RepairedFile>& repaired) {
  // The archive is judged by itself, as the game reads it. A note there is what the game's own cars do
  // routinely, so its fix is no reason to part from a server's checksum.
  engine::Place packed = car.place;
  if (const std::optional<std::string> data = io::path_in_any_case(*packed.tree, packed.path, "data"))
    packed.tree = std::make_shared<io::WithoutTree>(packed.tree, std::set{*data});
  const auto is_fixed_fault = [&](const Finding& fault) {
    return fault.level > Level::note && std::ranges::any_of(repaired, [&](const RepairedFile& file) {
             return is_same_file_name(fault.location.inner,
                                      file.inner.empty() ? file_name(file.path) : file.inner) &&
                    std::ranges::count(file.fixed, fault.rule, &Finding::rule) > 0;
           });
  };
  const engine::Place place{
      .tree = std::make_shared<io::MemoryTree>(io::MemoryTree::Files{{"data.acd", archive.bytes}}),
      .name = car.id};
  const model::Car after(std::make_shared<const model::CarFolder>(place, engine::OpenOptions()));
  return std::ranges::any_of(
      engine::check(packed, target.settings->policy, plan.options_for(target)).findings,
      [&](const Finding& fault) {
        const model::File* old_entry = car.packed_data.find(fault.location.inner);
        const model::File* new_entry = after.data.find(fault.location.inner);
        return old_entry != nullptr && new_entry != nullptr && is_fixed_fault(fault) &&
               views::has_other_values(after, *old_entry, *new_entry);
      });
}

}  // namespace scrutineer::workspace
