#include "workspace/release.hpp"

#include <algorithm>
#include <functional>
#include <iterator>
#include <map>

#include "core/format.hpp"
#include "core/path.hpp"
#include "core/utf8.hpp"
#include "host/archive_tree.hpp"
#include "host/disk.hpp"
#include "host/file_attributes.hpp"
#include "io/tree_view.hpp"
#include "workspace/baseline_files.hpp"
#include "workspace/bases.hpp"
#include "workspace/car_data.hpp"
#include "workspace/checking.hpp"
#include "workspace/discovery.hpp"
#include "workspace/file_dates.hpp"
#include "workspace/known_findings.hpp"
#include "workspace/outputs.hpp"
#include "workspace/parallel.hpp"
#include "workspace/shipment.hpp"

namespace scrutineer::workspace {
namespace {

/// A tree whose files are reported as entries of an archive.
class InArchive : public io::TreeView {
 public:
  InArchive(std::shared_ptr<const io::Tree> tree, std::string archive, bool with_folders)
      : TreeView(std::move(tree)), archive_(std::move(archive)), with_folders_(with_folders) {}

  Location locate(const std::string& path) const override {
    return {.path = archive_, .inner = with_folders_ ? path : std::string(file_name(path))};
  }

 private:
  std::string archive_;
  bool with_folders_;
};

/// Leaves only the cars in the plan, each as players are to get it.
std::vector<Shipment> choose_files(Plan& plan, const CheckRequest& request, const std::string& zip) {
  cars_on_disk(plan, "release");
  std::erase_if(plan.targets, std::not_fn(&Target::is_car));
  std::vector<Shipment> shipments;
  std::map<std::string, std::string> folder_by_id;
  for (Target& target : plan.targets) {
    std::set<std::string> own_files{zip};
    for (std::string& input : plan.settings.inputs_of(target.folder)) own_files.insert(std::move(input));
    for (const std::string& report : request.report_files) own_files.insert(plan.files.absolute(report));
    const Shipment& shipment = shipments.emplace_back(shipment_of(plan, target, own_files));
    const std::string shown = plan.files.shown(target.place.path);
    if (const auto [other, is_new] = folder_by_id.emplace(fold_file_name(shipment.id), shown); !is_new) {
      throw UsageError(formatted("{} and {} would both be content/cars/{}. Release one of them.",
                                 other->second, shown, shipment.id));
    }
    target.place = shipment.place;
    std::ranges::copy(shipment.remarks, std::back_inserter(plan.remarks));
  }
  return shipments;
}

std::vector<host::ZipEntry> entries_of(const Plan& plan, const std::vector<Shipment>& shipments) {
  std::map<std::string, host::ZipEntry> by_path;
  for (const Shipment& shipment : shipments) {
    for (const host::ZipEntry& entry : shipment.zip_entries()) {
      // Cars can share a driver or a font.
      const host::ZipEntry& first = by_path.try_emplace(entry.path, entry).first->second;
      if (first.sources != entry.sources &&
          plan.files.read_whole(first.sources[0]) != plan.files.read_whole(entry.sources[0])) {
        throw UsageError(formatted("{} and {} differ, and would both be {}. Release their cars one by one.",
                                   plan.files.shown(first.sources[0]), plan.files.shown(entry.sources[0]),
                                   entry.path));
      }
    }
  }
  std::vector<host::ZipEntry> entries;
  entries.reserve(by_path.size());
  for (auto& [path, entry] : by_path) entries.push_back(std::move(entry));
  set_dates(plan.files, entries);
  return entries;
}

/// What the car has in the ZIP, and did not have in its folder.
std::vector<Finding> new_in_zip(const Plan& plan, const Target& source, const engine::Place& zipped,
                                const TargetReport& before) {
  const engine::Policy& policy = source.settings->policy;
  engine::CheckOptions options = plan.options_for(source);
  options.open.id = zipped.name;
  std::vector<Finding> findings = engine::check(zipped, policy, options).findings;
  keep_new(findings, before.findings);
  if (findings.empty()) return findings;
  // An [ignore] names a path in the folder, so it does not reach the ZIP. What it hid there is not new.
  engine::Place unignored = source.place;
  unignored.tree = std::make_shared<InArchive>(unignored.tree, zipped.disk_path, false);
  keep_new(findings, engine::check(unignored, policy, options).findings);
  return findings;
}

/// Adds to the report what is wrong with the ZIP at `draft`, which is to be `zip`. Throws ReadError.
void check_zip(const Plan& plan, const std::vector<Shipment>& shipments, const std::string& draft,
               const std::string& zip, const std::vector<TargetReport>& before, Report& report) {
  constexpr uint64_t kept_in_memory = 32 << 20;
  const auto tree = std::make_shared<InArchive>(
      std::make_shared<host::ArchiveTree>(draft, UINT64_MAX, kept_in_memory), zip, true);
  const Target& first = plan.targets.front();
  const std::vector<engine::Place> places = discover_in_archive(tree, zip, *first.settings->policy.rules());
  const auto add = [&](std::vector<Finding> findings, TargetReport& target) {
    std::ranges::move(findings, std::back_inserter(target.findings));
    std::ranges::stable_sort(target.findings, std::greater(), &Finding::level);
  };
  add(engine::check(places.front(), first.settings->policy, {.root = plan.root}).findings,
      report.targets.front());
  for (size_t index = 0; index < shipments.size(); ++index) {
    const std::string folder = join_path("content/cars", shipments[index].id);
    const auto zipped = std::ranges::find(places, folder, &engine::Place::path);
    if (zipped == places.end()) throw ReadError(formatted("it has no car at {}", folder));
    add(new_in_zip(plan, plan.targets[index], *zipped, before[index]), report.targets[index]);
  }
}

}  // namespace

Release release(CheckRequest request, const std::string& out) {
  if (file_extension(out) != "zip") throw UsageError(formatted("--out must name a .zip file, not {}.", out));
  request.scope.overrides.partial = false;
  Plan plan(request.scope);
  const std::string zip = plan.files.absolute(out);
  if (plan.files.kind_at(zip).value_or(io::Entry::Kind::file) != io::Entry::Kind::file)
    throw UsageError(formatted("--out must name a file, and {} is none.", out));
  for (const std::string& file : request.report_files) {
    if (plan.files.absolute(file) == zip)
      throw UsageError(formatted("--report would overwrite {}. Give the report a file of its own.", out));
  }
  refuse_overwriting(plan, request);
  refuse_overwriting_car(plan, "--out", out);
  const std::vector<Shipment> shipments = choose_files(plan, request, zip);

  std::vector<TargetReport> checked(shipments.size());
  for_each_index(checked.size(), request.scope.workers,
                 [&](size_t index) { checked[index] = check_target(plan, plan.targets[index], request); });
  Release result{.report = report_of(plan, checked), .cars = shipments.size()};
  hide_baselined(plan, result.report);
  if (!result.report.failed()) {
    const std::vector<host::ZipEntry> entries = entries_of(plan, shipments);
    result.files = entries.size();
    host::replace_file(out, [&](const std::string& draft) {
      host::write_zip(draft, out, entries);
      result.bytes = host::attributes_of(draft).value_or(host::FileAttributes()).size;
      try {
        check_zip(plan, shipments, draft, zip, checked, result.report);
      } catch (const ReadError& error) {
        throw UsageError(
            formatted("{} was not written, since it does not read back: {}.", out, error.what()));
      }
      return !result.report.failed();
    });
  }
  fold_base_findings(plan, result.report);
  conclude(result.report);
  return result;
}

}  // namespace scrutineer::workspace
