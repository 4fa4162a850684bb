#include "workspace/commands/views.hpp"

#include "core/format.hpp"
#include "core/path.hpp"
#include "evo/extract/extract.hpp"
#include "workspace/catalogue/assets.hpp"
#include "workspace/discovery/plan.hpp"
#include "workspace/settings/choices.hpp"
#include "workspace/settings/games.hpp"

namespace scrutineer::workspace {

namespace {

/// The files as the car around a path has them.
io::FileSystem with_bases(const io::FileSystem& files, const std::string& path) {
  const std::string absolute = files.absolute(path);
  std::string folder(parent_path(absolute));
  while (!files.kind_at(folder) && parent_path(folder) != folder) folder = std::string(parent_path(folder));
  if (SettingsFinder(files, {}, files.working_folder).of(folder)->bases.empty()) return files;
  const Plan plan({.files = files, .paths = {folder}});
  for (const Target& target : plan.targets()) {
    if (is_within(absolute, target.place.path)) return files.with(target.place.tree);
  }
  return files;
}

}  // namespace

std::vector<QueryRow> query(const Scope& scope, std::string_view subject, std::string_view expression) {
  const Plan plan(scope);
  plan.require_targets();
  std::vector<QueryRow> rows;
  for (const Target& target : plan.targets()) {
    if (target.gap) continue;
    for (engine::QueryRow& row :
         engine::query(target.place, target.settings->policy, plan.options_for(target), subject, expression))
      rows.push_back({std::move(row.location), std::move(row.subject), std::move(row.value)});
  }
  return rows;
}

std::string inspect(const io::FileSystem& disk, const InspectRequest& request) {
  const std::string& path = request.path;
  // Git calls this on copies of single files, which no settings should be able to stop.
  const io::FileSystem files = request.expand || !disk.kind_at(path) ? with_bases(disk, path) : disk;
  if (!files.kind_at(path)) throw UsageError(formatted("there is no file {}.", path));
  if (files.kind_at(path) == io::Entry::Kind::folder) {
    throw UsageError(formatted("{0} is a folder. Name a file in it, or run `scrutineer check {0}`.", path));
  }
  const auto choose_format = [&](const std::vector<std::string_view>& formats) {
    std::string chosen = request.format.value_or(std::string(formats.front()));
    expect_one_of("--format", chosen, formats);
    return chosen;
  };
  const std::string absolute = files.absolute(path);
  asset::Inspection inspection{*files.tree, absolute, choose_format, request.car_id, request.expand};
  if (request.expand) {
    if (file_extension(absolute) != "ini")
      throw UsageError(formatted("--expand is for a CSP config, and {} is not an .ini file.", path));
    inspection.game =
        request.game ? open_game(files, *request.game)
                     : SettingsFinder(files, {}, files.working_folder).of(files.folder_at(absolute))->game;
  }
  try {
    // Last first: the car knows its models by their bytes, whatever they are called.
    for (const asset::Kind* kind : std::vector(assets().rbegin(), assets().rend())) {
      if (kind->inspect == nullptr) continue;
      if (std::optional<std::string> text = kind->inspect(inspection)) return std::move(*text);
    }
  } catch (const ReadError& error) {
    throw UsageError(formatted("{} cannot be read: {}{}.", path, error.what(),
                               error.offset ? formatted(" (at byte {})", *error.offset) : ""));
  }
  throw UsageError(formatted("{} is not a .kn5, .ksanim, .knh, .acd, .ini, .tc or .kspkg file.", path));
}

Extracted extract_evo(const io::FileSystem& files, const ExtractRequest& request) {
  extract::Result result =
      extract::extract_package(files, {find_package(files, request.package), request.out, request.layouts});
  Extracted extracted{.summary = extract::summary(result), .failed = result.failed()};
  extracted.files = std::move(result.files);
  return extracted;
}

}  // namespace scrutineer::workspace
