#include "lap/kind.hpp"

#include "core/path.hpp"
#include "core/text.hpp"
#include "expr/lists.hpp"
#include "lap/lap_facts.hpp"
#include "lap/sketch/lap_drawing.hpp"
#include "lap/views/lap.hpp"

namespace scrutineer {

facts::LapTarget::LapTarget(engine::Place where, const engine::OpenOptions& options)
    : place(std::move(where)),
      file(*place.tree, place.path, place.name),
      lap(file.read([](io::Source& source) { return model::Lap(source); })) {
  for (const engine::Place& other : options.neighbours) {
    if (other.kind != driven || !lap || car) continue;
    const std::string& wanted = lap->file.car;
    if (!equals_ignoring_case(options.id.value_or(other.name), wanted) && !other.named_by_chance) continue;
    car = driven->open(other, {options.partial, options.id});
    if (!equals_ignoring_case(expr::name_of(car->root), wanted)) car.reset();
  }
}

namespace {

constexpr std::string_view extension = "tc";

struct DrawnLap : asset::PlainTarget<facts::LapTarget> {
  using PlainTarget::PlainTarget;

  std::shared_ptr<const Portrait> portrait(const engine::Policy& /*policy*/) const override {
    return model.lap ? std::make_shared<Portrait>(Portrait{.lap = views::lap_traces(*model.lap)}) : nullptr;
  }
};

std::unique_ptr<engine::Target> open(const engine::Place& place, const engine::OpenOptions& options) {
  auto target = std::make_unique<DrawnLap>(facts::lap_file_type(), place, options);
  target->anchor = target->model.file.location();
  return target;
}

std::optional<std::string> inspect(const asset::Inspection& request) {
  if (file_extension(request.path) != extension) return std::nullopt;
  const std::string format = request.choose_format({"text", "json", "csv", "svg"});
  const model::Lap lap(*request.tree.open(request.path));
  if (format == "json") return views::lap_json(lap);
  if (format == "csv") return views::lap_csv(lap);
  return format == "svg" ? views::lap_svg(lap) : views::lap_text(lap);
}

}  // namespace

const asset::Kind& asset::lap_kind(const engine::TargetKind& driven) {
  static const Kind kind = [&] {
    facts::LapTarget::driven = &driven;
    return Kind{.target = {.noun = "lap",
                           .type = facts::lap_file_type,
                           .subjects = {{"lap_file", "lap_file"}, {"lap", "lap"}},
                           .open = open,
                           .file_extension = extension,
                           .reads_neighbours = true},
                .file_types = {.formats = {{extension, sketch::draw_lap}}},
                .inspect = inspect};
  }();
  return kind;
}

}  // namespace scrutineer
