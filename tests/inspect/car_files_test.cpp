#include "car/views/car_files.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <nlohmann/json.hpp>

#include "core/text.hpp"
#include "host/disk.hpp"
#include "ini/sketch/acd_writer.hpp"
#include "support/models.hpp"
#include "support/read_error.hpp"
#include "support/temp_folder.hpp"

namespace scrutineer::views {
namespace {

using nlohmann::json;
using testing::model_of;
using testing::null_node;
using testing::triangle_node;

std::optional<std::string> inspect_car_file(const std::string& path, bool as_json,
                                            const std::optional<std::string>& id) {
  return views::inspect_car_file(
      {*host::disk(), path, [=](const auto&) { return as_json ? "json" : "text"; }, id});
}

class CarFile : public ::testing::Test {
 protected:
  std::string text(const std::string& name, std::string_view bytes,
                   const std::optional<std::string>& id = {}) const {
    return inspect_car_file(folder.write(name, bytes), false, id).value_or("no car file");
  }

  json document(const std::string& name, std::string_view bytes) const {
    return json::parse(inspect_car_file(folder.write(name, bytes), true, {}).value_or(""));
  }

  /// With each digest as "#".
  std::string outline(const std::string& name, std::string_view bytes) const {
    std::string result = text(name, bytes);
    for (size_t at = 0; (at = result.find('#', at)) != std::string::npos;) result.erase(++at, 8);
    return result;
  }

  size_t lines_changed(const sketch::Model& changed) const {
    const std::string before = text("a.kn5", write_kn5(car));
    const std::string after = text("other/b.kn5", write_kn5(changed));
    const std::vector<std::string_view> lines = split(after, '\n');
    return std::count_if(lines.begin(), lines.end(),
                         [&](std::string_view line) { return before.find(line) == std::string::npos; });
  }

  testing::TempFolder folder;
  sketch::Model car = model_of({null_node("WHEEL", {triangle_node("TYRE")}, {0.1F, 0, -2})});
};

TEST_F(CarFile, AModelIsATree) {
  EXPECT_EQ(outline("car.kn5", write_kn5(car)),
            R"(KN5 model, version 6: 3 nodes, 1 triangle, 1 material, 1 texture
Bounds: (0.1, 0, -2) to (1.1, 2, 1)

Textures
  paint.dds: DDS DXT1, 8 x 4, 144 bytes, #

Materials
  paint: ksPerPixel
    ksDiffuse = 0.5
    txDiffuse = paint.dds

Nodes
  FBX: car.fbx: null
    WHEEL: null, at (0.1, 0, -2)
      TYRE: mesh, 1 triangle, 3 vertices, material paint, (0, 0, 0) to (1, 2, 3), #
)");
}

TEST_F(CarFile, AModelAsJsonLinksByIndex) {
  const json model = document("car.kn5", write_kn5(car));
  EXPECT_EQ(model["kind"], "kn5");
  EXPECT_EQ(model["textures"][0]["width"], 8);
  EXPECT_EQ(model["materials"][0]["samplers"][0]["texture"], "paint.dds");
  EXPECT_EQ(model["nodes"][2]["parent"], 1);
  EXPECT_EQ(model["nodes"][2]["bounds"]["min"], json({0.1, 0, -2}));
}

TEST_F(CarFile, OneChangeAltersOneLine) {
  EXPECT_EQ(lines_changed(car), 0);
  sketch::Model repainted = car;
  repainted.textures[0].bytes.back() ^= 1;
  EXPECT_EQ(lines_changed(repainted), 1);
  sketch::Model remapped = car;
  remapped.root.children[0].children[0].mesh.vertices[0].uv[0] = 0.5F;
  EXPECT_EQ(lines_changed(remapped), 1);
  sketch::Model grown = car;
  grown.root.children.insert(grown.root.children.begin(), null_node("NEW"));
  EXPECT_EQ(lines_changed(grown), 2) << "the node, and the count in the first line";
}

TEST_F(CarFile, AModelIsKnownWhateverItsName) {
  EXPECT_EQ(text("Ab12Cd_blob", write_kn5(car)), text("car.KN5", write_kn5(car)));
  EXPECT_EQ(text("notes.txt", "[A]"), "no car file");
}

TEST_F(CarFile, OddNamesAndNumbersStayText) {
  const std::string bytes = write_kn5(model_of({null_node(" a\n\x1B[31m\xFF", {}, {-NAN, INFINITY, 0})}));
  EXPECT_TRUE(text("a.kn5", bytes).ends_with("\" a\\x0A\\x1B[31m\\xFF\": null, at (nan, inf, 0)\n"));
  EXPECT_TRUE(document("a.kn5", bytes)["nodes"][1]["matrix"][12].is_null());
}

TEST_F(CarFile, ProtectionIsNamed) {
  EXPECT_NE(text("a.kn5", sketch::with_protection_footer(write_kn5(car))).find("\nProtected: "),
            std::string::npos);
}

TEST_F(CarFile, AnUnreadableFileThrowsItsCause) {
  EXPECT_EQ(testing::read_error([&] { text("a.kn5", "prose, at some length"); }),
            "it does not begin as a KN5 model");
  EXPECT_EQ(testing::read_error([&] { text("a.kn5", "version https://git-lfs.github.com/spec/v1\n"); }),
            "it is a Git LFS pointer; fetch the file with `git lfs pull`");
}

TEST_F(CarFile, APoseIsATreeOfNulls) {
  const std::string bytes = write_knh(null_node("ROOT", {null_node("ARM", {}, {0, 1, 0})}));
  EXPECT_EQ(text("pose.knh", bytes), "Driver pose: 2 nodes\n\n  ROOT: null\n    ARM: null, at (0, 1, 0)\n");
  EXPECT_EQ(document("pose.knh", bytes)["nodes"][1]["position"], json({0, 1, 0}));
}

TEST_F(CarFile, AClipListsItsTracks) {
  const std::string bytes =
      write_ksanim(sketch::Clip{2, {{"DOOR", {{}, {.translation = {1, 0, 0}}}}, {"BODY", {{}}}}});
  EXPECT_EQ(outline("a.ksanim", bytes),
            "Animation clip, version 2: 2 tracks\n\n  DOOR: 2 frames, moves, #\n  BODY: 1 frame, still, #\n");
  EXPECT_EQ(document("a.ksanim", bytes)["tracks"][0]["moves"], true);
}

TEST_F(CarFile, PackedDataIsListedWithOrWithoutItsKey) {
  const std::string bytes =
      sketch::write_acd({{"power.lut", "0|1"}, {"car.ini", std::string(200, '\n')}}, "roadster");
  EXPECT_EQ(outline("roadster/data.acd", bytes),
            "Packed car data: 2 files\nPacked for the car id roadster\n\n  car.ini: 200 bytes, #\n  "
            "power.lut: 3 bytes, #\n");
  EXPECT_EQ(text("renamed/data.acd", bytes, "roadster"), text("roadster/data.acd", bytes));
  const json locked = document("renamed/data.acd", bytes);
  EXPECT_TRUE(locked["car_id"].is_null());
  EXPECT_EQ(locked["entries"], document("roadster/data.acd", bytes)["entries"]);
}

TEST_F(CarFile, AnIniIsShownAsTheGameReadsIt) {
  const std::string ini =
      "EARLY=1\n[A]\nOLD=1\n[A]\nK = 1\nL=1,5\nL=2\nprose\nM=3 ; [deg]\nN=4 ; \xB0\nO=5\n";
  EXPECT_EQ(text("car.ini", ini), R"(; As the game reads it: 2 sections, 7 lines dropped

[A]
"K "=" 1"
L=1,5  ; as a number: 1

[deg]  ; opened by brackets in line 9
N=4

; Dropped line 1, as it is above the first section: EARLY=1
; Dropped line 3, as its section starts again on line 4: OLD=1
; Dropped line 7, as line 6 sets the same key: L=2
; Dropped line 8, as it has no =: prose
; Dropped line 9, as its brackets make it a section header: M=3 ; [deg]
; Dropped line 10, as the game stops reading at this byte: \xB0
; Dropped line 11, as the game has stopped reading: O=5
)");
  EXPECT_EQ(document("car.ini", ini)["sections"][0]["keys"][1],
            json({{"name", "L"}, {"value", "1,5"}, {"number", 1}, {"line", 6}}));
}

TEST_F(CarFile, APatchConfigurationIsShownInItsOwnDialect) {
  EXPECT_EQ(text("ext_config.ini", "[A_...]\nK_... = 1 ; [deg]\nK_... = 2"),
            "; As Custom Shaders Patch reads it: 1 section, 0 lines dropped\n\n[A_...]\nK_...=1\nK_...=2\n");
}

}  // namespace
}  // namespace scrutineer::views
