#include "evo/extract/layout_plan.hpp"

#include <algorithm>
#include <set>

#include "core/errors.hpp"
#include "core/format.hpp"
#include "core/text.hpp"
#include "core/utf8.hpp"
#include "evo/extract/layout_overrides.hpp"
#include "evo/extract/slugs.hpp"

namespace scrutineer::extract {
namespace {

using model::evo_layout_key;
using model::evo_name_key;
using model::EvoLayout;

constexpr size_t most_layouts = 1000;

/// A row of tracks.csv, in the form in which it is compared.
struct ListedLayout {
  std::string slug;
  std::string variant;
  std::string name;
  std::set<std::string> track_keys;

  bool is_of(const std::string& track, const std::string& folder) const {
    return track_keys.contains(track) || track_keys.contains(folder);
  }
};

std::vector<ListedLayout> listed_layouts(const Roster& roster) {
  std::vector<ListedLayout> listed;
  for (const formats::CsvRow& row : roster.rows()) {
    const std::string slug(roster.cell(row, "commonTrackName"));
    if (slug.empty()) continue;
    check_slug(slug, roster.path(), row.line);
    const std::string name = evo_name_key(roster.cell(row, "name"));
    listed.push_back({slug,
                      evo_layout_key(roster.cell(row, "variant")),
                      name,
                      {name, evo_name_key(slug), evo_name_key(roster.cell(row, "setupFolder"))}});
    listed.back().track_keys.erase("");
  }
  return listed;
}

/// Lower for the layout that a track's plain name more likely means.
int rank_as_main(const EvoLayout& layout) {
  const std::string key = evo_layout_key(layout.name.empty() ? layout.id : layout.name);
  return key == "gp" ? 0 : key.starts_with("gp") ? 1 : key == "international" ? 2 : 3;
}

class SlugAllocator {
 public:
  SlugAllocator(const Roster& roster, const std::vector<PlannedLayout>& plans)
      : listed_(listed_layouts(roster)) {
    for (const ListedLayout& row : listed_) listed_slugs_.insert(fold_file_name(row.slug));
    for (const PlannedLayout& plan : plans) taken_.insert(fold_file_name(plan.slug));
  }

  /// A longer name counts too, as "Nurburgring Nordschleife" does for the 24h layout of "Nurburgring".
  void give_by_variant(PlannedLayout& plan) {
    const std::string track = evo_name_key(plan.layout->track);
    const std::string folder = evo_name_key(slug_of(plan.layout->folder));
    const std::set<std::string> variants{evo_layout_key(plan.layout->id), evo_layout_key(plan.layout->name)};
    for (const ListedLayout& row : listed_) {
      if (row.variant.empty() || !variants.contains(row.variant)) continue;
      if (row.is_of(track, folder) ||
          (row.variant != "gp" && !track.empty() && row.name.starts_with(track))) {
        offer(plan, row.slug);
      }
    }
  }

  /// The track's GP row goes to its likeliest layout, and the others add their own name to that slug.
  void give_by_track(PlannedLayout& plan) {
    const std::string track = evo_name_key(plan.layout->track);
    const std::string folder = evo_name_key(slug_of(plan.layout->folder));
    const auto row = std::find_if(listed_.begin(), listed_.end(), [&](const ListedLayout& r) {
      return (r.variant == "gp" || r.variant.empty()) && r.is_of(track, folder);
    });
    if (row != listed_.end()) offer(plan, row->slug);

    const std::string base = row != listed_.end() ? row->slug : plan.layout->folder;
    const std::string slug = slug_of(base + '-' + replace_all(plan.layout->id, "layout", ""));
    for (int attempt = 1; plan.slug.empty(); ++attempt) {
      const std::string candidate = attempt == 1 ? slug : formatted("{}-{}", slug, attempt);
      if (attempt == 1 || !is_listed(candidate)) offer(plan, candidate);
    }
  }

  bool is_listed(const std::string& slug) const { return listed_slugs_.contains(fold_file_name(slug)); }

 private:
  void offer(PlannedLayout& plan, const std::string& slug) {
    if (plan.slug.empty() && taken_.insert(fold_file_name(slug)).second) plan.slug = slug;
  }

  std::vector<ListedLayout> listed_;
  std::set<std::string> listed_slugs_;
  std::set<std::string> taken_;
};

}  // namespace

std::vector<PlannedLayout> plan_layouts(const io::FileSystem& files, const std::vector<EvoLayout>& layouts,
                                        const Roster& roster, const std::string& overrides_path) {
  if (layouts.size() > most_layouts) {
    throw UsageError(
        formatted("the package has {} layouts, and the limit is {}", layouts.size(), most_layouts));
  }
  std::vector<PlannedLayout> plans;
  for (const EvoLayout& layout : layouts) {
    if (!is_internal_track(layout.track, layout.folder))
      plans.push_back({&layout, "", layout.reference_length});
  }
  if (!overrides_path.empty()) apply_layout_overrides(files, overrides_path, plans);

  std::stable_sort(plans.begin(), plans.end(), [](const PlannedLayout& a, const PlannedLayout& b) {
    return rank_as_main(*a.layout) < rank_as_main(*b.layout);
  });
  SlugAllocator giver(roster, plans);
  for (PlannedLayout& plan : plans) giver.give_by_variant(plan);
  for (PlannedLayout& plan : plans) {
    giver.give_by_track(plan);
    plan.in_roster = giver.is_listed(plan.slug);
  }
  std::sort(plans.begin(), plans.end(), [](const auto& a, const auto& b) { return a.slug < b.slug; });
  return plans;
}

}  // namespace scrutineer::extract
