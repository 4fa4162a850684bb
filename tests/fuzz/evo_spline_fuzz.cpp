#include "core/errors.hpp"
#include "extract/layout_files.hpp"
#include "extract/outline_svg.hpp"
#include "model/evo_spline.hpp"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  using namespace scrutineer;
  const std::string_view bytes(reinterpret_cast<const char*>(data), size);
  try {
    const formats::EvoSplineFile spline = formats::read_evo_spline(bytes);
    if (spline.points.empty() || model::measure_spline(spline).non_finite_points > 0) return 0;
    const extract::Outline outline(spline);
    const std::vector<extract::Corner> corners = extract::find_corners(outline);
    extract::boundaries_json(extract::find_edges(spline, outline));
    extract::meta_json("", extract::segments_of(corners, outline.length()));
    extract::outline_svg("", outline, corners);
  } catch (const ReadError&) {
    return 0;
  }
  return 0;
}
