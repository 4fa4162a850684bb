#include "car/kind.hpp"

#include <algorithm>
#include <optional>

#include "car/conventions.hpp"
#include "car/csp/setup.hpp"
#include "car/csp/shipped_configs.hpp"
#include "car/facts/types.hpp"
#include "car/model/game.hpp"
#include "car/schema/checks.hpp"
#include "car/sketch/drawings.hpp"
#include "car/views/car_files.hpp"
#include "car/views/portrait.hpp"
#include "core/format.hpp"
#include "core/text.hpp"

namespace scrutineer::asset {
namespace {

using model::Car;

std::vector<csp::Config> configs_of(const Car& car, const schema::Schemas& schemas) {
  std::vector<csp::Config> configs;
  for (const schema::FileSchema& schema : schemas.files) {
    if (schema.is_addition || schema.dialect != schema::FileSchema::Dialect::patch) continue;
    for (const model::File* file : car.folder->files.all()) {
      if (like(lower(file->path()), schema.pattern)) configs.push_back({file, &schema.patch});
    }
  }
  return configs;
}

std::vector<csp::Config> shipped_configs_of(const Car& car, const schema::Schemas& schemas) {
  const auto schema =
      std::ranges::find(schemas.files, schema::FileSchema::Dialect::patch, &schema::FileSchema::dialect);
  if (car.game == nullptr || schema == schemas.files.end()) return {};
  return csp::shipped_configs(car, schema->patch);
}

class CarTarget : public engine::Target {
 public:
  CarTarget(std::shared_ptr<const model::CarFolder> folder, std::shared_ptr<const model::Game> game,
            Car::Data data)
      : game_(std::move(game)), car_(std::move(folder), data) {
    car_.game = game_.get();
    root = {&car_, &expr::object_type<Car>()};
    anchor = car_.anchor();
  }

  void prepare(engine::Ledger& ledger) override {
    const CarConventions& conventions = conventions_of(ledger);
    csp_.emplace(car_, conventions.csp);
    csp_->read(configs_of(car_, conventions.schemas), shipped_configs_of(car_, conventions.schemas));
    if (std::string remark = csp_->remark(); !remark.empty()) remarks.push_back(std::move(remark));
    for (const csp::Config& config : csp_->shipped)
      remarks.push_back(
          formatted("CSP adds a config of its own, {} in the game folder.", config.file->path()));
    binding_ = schema::bind(car_, schemas_of(ledger), ledger);
    ledger.context.annotations = binding_.get();
  }

  void check_conventions(engine::Ledger& ledger) const override {
    schema::check_schemas(car_, schemas_of(ledger), *binding_, ledger);
  }

  /// The car by its data.acd, which is what the game reads where there is data/ too.
  std::unique_ptr<Target> twin() const override {
    return car_.archive_differs() ? std::make_unique<CarTarget>(car_.folder, game_, Car::Data::packed)
                                  : nullptr;
  }

  std::shared_ptr<const Portrait> portrait(const engine::Policy& policy) const override {
    return views::portrait_of(car_, {.lod_triangles = {policy.number_param("max_lod_a_triangles"),
                                                       policy.number_param("max_lod_b_triangles"),
                                                       policy.number_param("max_lod_c_triangles"),
                                                       policy.number_param("max_lod_d_triangles")},
                                     .collider_triangles = policy.number_param("max_collider_triangles"),
                                     .texture_megabytes = policy.number_param("max_texture_megabytes")});
  }

 private:
  static const CarConventions& conventions_of(const engine::Ledger& ledger) {
    return *static_cast<const CarConventions*>(ledger.policy.rules()->conventions(car_kind().target));
  }

  static const schema::Schemas& schemas_of(const engine::Ledger& ledger) {
    return conventions_of(ledger).schemas;
  }

  std::shared_ptr<const model::Game> game_;
  Car car_;
  std::optional<csp::Setup> csp_;
  std::unique_ptr<const schema::Binding> binding_;
};

std::unique_ptr<engine::Target> open(const engine::Place& place, const engine::OpenOptions& options) {
  const auto folder = std::make_shared<const model::CarFolder>(place, options);
  auto game = options.game ? std::make_shared<const model::Game>(*folder, options.neighbours) : nullptr;
  auto target = std::make_unique<CarTarget>(folder, std::move(game), Car::Data::loose_first);
  if (folder->id_source != nullptr) {
    target->remarks.push_back(
        formatted("The car's id is taken to be {}, from {}. Set --car-id if it is another.", folder->id,
                  folder->id_source->path()));
  }
  return target;
}

std::unique_ptr<const engine::Conventions> load(std::span<const Toml> packs, engine::Compiled& compiled) {
  return std::make_unique<CarConventions>(packs, compiled);
}

}  // namespace

const Kind& car_kind() {
  static const Kind kind{.target = {.noun = "car",
                                    .type = expr::object_type<Car>,
                                    .subjects = {{"car", "car"},
                                                 {"file", "files"},
                                                 {"script", "scripts"},
                                                 {"section", "scripts.sections"},
                                                 {"key", "scripts.sections.keys"},
                                                 {"curve", "curves"},
                                                 {"row", "curves.rows"},
                                                 {"model", "models"},
                                                 {"node", "nodes"},
                                                 {"mesh", "meshes"},
                                                 {"series", "models.series"},
                                                 {"material", "materials"},
                                                 {"texture", "textures"},
                                                 {"clip", "clips"},
                                                 {"track", "clips.tracks"},
                                                 {"skin", "skins"}},
                                    .open = open,
                                    .tables = {"check", "ini", "slip", "usual", "car_folder", "csp"},
                                    .load = load,
                                    .table_types = {expr::object_type<schema::Mismatch>}},
                         .file_types = sketch::car_file_types(),
                         .inspect = views::inspect_car_file};
  return kind;
}

}  // namespace scrutineer::asset
