#include "evo/kind.hpp"

#include "core/path.hpp"
#include "evo/evo_facts.hpp"
#include "evo/sketch/evo_drawing.hpp"
#include "evo/views/evo_package.hpp"

namespace scrutineer::asset {
namespace {

constexpr std::string_view extension = "kspkg";

std::unique_ptr<engine::Target> open(const engine::Place& place, const engine::OpenOptions& /*options*/) {
  auto target = std::make_unique<PlainTarget<facts::PackageTarget>>(facts::evo_file_type(), place);
  target->anchor = target->model.file.location();
  return target;
}

std::optional<std::string> inspect(const Inspection& request) {
  if (file_extension(request.path) != extension) return std::nullopt;
  const bool as_json = request.choose_format({"text", "json"}) == "json";
  const model::EvoPackage package(request.tree.open(request.path));
  return as_json ? views::evo_package_json(package) : views::evo_package_text(package);
}

}  // namespace

const Kind& evo_kind() {
  static const Kind kind{.target = {.noun = "package",
                                    .type = facts::evo_file_type,
                                    .subjects = {{"evo_file", "evo_file"},
                                                 {"evo_package", "package"},
                                                 {"evo_entry", "package.entries"},
                                                 {"evo_car", "package.cars"},
                                                 {"evo_layout", "package.layouts"},
                                                 {"evo_spline", "package.layouts.splines"}},
                                    .open = open,
                                    .file_extension = extension},
                         .file_types = {.formats = {{extension, sketch::draw_kspkg}}},
                         .inspect = inspect};
  return kind;
}

}  // namespace scrutineer::asset
