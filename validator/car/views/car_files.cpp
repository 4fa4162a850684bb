#include "car/views/car_files.hpp"

#include "car/views/car_file_views.hpp"
#include "core/path.hpp"
#include "core/text.hpp"
#include "csp/language/as_written.hpp"
#include "csp/views/expansion.hpp"
#include "io/lfs.hpp"
#include "scene/formats/knh.hpp"

namespace scrutineer::views {
namespace {

bool is_csp_config(const std::string& path) {
  // Git's temporary copies keep the end of the name.
  return lower(path).ends_with("ext_config.ini") ||
         equals_ignoring_case(file_name(parent_path(path)), "extension");
}

}  // namespace

std::optional<std::string> inspect_car_file(const asset::Inspection& request) {
  const std::string& path = request.path;
  const bool as_json = request.choose_format({"text", "json"}) == "json";
  const std::unique_ptr<io::Source> source = request.tree.open(path);
  const std::string kind =
      io::read_head(*source, formats::kn5_magic.size()) == formats::kn5_magic ? "kn5" : file_extension(path);
  if (kind != "kn5" && kind != "knh" && kind != "ksanim" && kind != "acd" && kind != "ini")
    return std::nullopt;
  if (io::is_lfs_pointer(*source))
    throw ReadError("it is a Git LFS pointer; fetch the file with `git lfs pull`");

  if (request.expand && kind == "ini") return show_expansion(request, as_json);

  const auto show = [as_json](const auto& view) { return as_json ? to_json(view) : to_text(view); };
  if (kind == "ksanim") return show(ClipView(*source));
  if (kind == "acd")
    return show(PackedDataView(*source, request.id.value_or(std::string(file_name(parent_path(path))))));
  const model::File file(request.tree, path, std::string(file_name(path)));
  if (kind == "ini") {
    const std::string text = io::read_text(*source);
    return show(ScriptView(
        is_csp_config(path) ? model::Script(file, csp::written_lines(file, text)) : model::Script(file, text),
        text));
  }
  const model::Scene scene(file, kind == "kn5" ? formats::read_kn5(*source) : formats::read_knh(*source));
  return show(ModelView(scene, *source));
}

}  // namespace scrutineer::views
