#include "asset/sketch/sketch.hpp"

#include <gtest/gtest.h>

#include "asset/sketch/byte_writer.hpp"
#include "asset/sketch/text_edits.hpp"
#include "core/errors.hpp"
#include "core/utf8.hpp"
#include "evo/formats/kspkg.hpp"
#include "ini/formats/acd.hpp"
#include "io/lfs.hpp"
#include "lap/formats/lap_file.hpp"
#include "scene/formats/kn5.hpp"
#include "scene/formats/knh.hpp"
#include "scene/formats/ksanim.hpp"
#include "workspace/catalogue/assets.hpp"

namespace scrutineer::sketch {
namespace {

using Files = std::map<std::string, std::string>;

Files files_of(const std::string& text) {
  return workspace::build_sketch(parse_sketch("test.sketch", text), "some_car");
}

std::string bytes_of(const std::string& heading, const std::string& text) {
  return files_of("--- " + heading + " ---\n" + text).begin()->second;
}

formats::Kn5 model_of(const std::string& outline, const std::string& heading = "a.kn5") {
  const std::string bytes = bytes_of(heading, outline);
  io::MemorySource source(bytes);
  return formats::read_kn5(source, formats::Geometry::keep);
}

formats::Kn5Mesh mesh_of(const std::string& options) {
  return model_of("null root\n  mesh m " + options).meshes.at(0);
}

double volume_of(const formats::Kn5Mesh& mesh) {
  double volume = 0;
  for (size_t at = 0; at < mesh.indices.size(); at += 3) {
    const auto corner = [&](size_t index) { return mesh.positions.at(mesh.indices.at(at + index)); };
    volume += formats::dot(corner(0), formats::cross(corner(1), corner(2))) / 6;
  }
  return volume;
}

Files unpacked(const std::string& bytes, std::string_view folder_name) {
  io::MemorySource source(bytes);
  Files files;
  for (formats::AcdEntry& entry : formats::read_acd(source).entries) {
    formats::unscramble(entry.bytes, formats::acd_key(folder_name));
    files[entry.name] = entry.bytes;
  }
  return files;
}

TEST(Sketch, KeepsTextFilesAsTheyAre) {
  EXPECT_EQ(files_of("# A comment\n\n--- data/a.ini ---\n[A]\n\n# B = 1 ; c\n\n\n--- empty.txt ---\n"),
            (Files{{"data/a.ini", "[A]\n\n# B = 1 ; c\n"}, {"empty.txt", ""}}));
}

TEST(Sketch, MakesAFileForEachNumberOfARange) {
  EXPECT_EQ(files_of("--- n{09..10}.txt ---\nx"), (Files{{"n09.txt", "x\n"}, {"n10.txt", "x\n"}}));
}

TEST(Sketch, DrawsAModelInEachVersion) {
  const std::string outline = R"(
texture skin.dds size=16x4 format=dxt5
material plain
material "glowing paint" shader=ksTyres txDiffuse=skin.dds ksDiffuse=0.5 ksEmissive=1,2,3
null "FBX: a.fbx"
  part LED_{0..1} material="glowing paint" at=1,2,3 size=2,4,6 centre=0,1,0
  mesh GAITER bones=LED_0,LED_1
)";
  for (const uint32_t version : {4, 5, 6}) {
    const formats::Kn5 model = model_of("kn5 version=" + std::to_string(version) + outline);
    EXPECT_EQ(model.version, version);
    EXPECT_EQ(model.trailing_bytes, 0U);
    EXPECT_EQ(model.textures.at(0).image.encoding, "DXT5");
    const formats::Kn5Material& paint = model.materials.at(1);
    EXPECT_EQ(paint.samplers.at(0).texture, "skin.dds");
    EXPECT_EQ(paint.properties.at(0).values[0], 0.5F);
    EXPECT_EQ(paint.properties.at(1).values, (std::array<float, 10>{0, 0, 0, 1, 2, 3}));
    ASSERT_EQ(model.nodes.size(), 6U);
    EXPECT_EQ(model.nodes[0].name, "FBX: a.fbx");
    EXPECT_EQ(model.nodes[3].local.row(3), (formats::Point{1, 2, 3}));
    EXPECT_EQ(model.nodes[4].name, "LED_1");
    EXPECT_EQ(model.nodes[4].parent, 3);
    EXPECT_EQ(model.meshes[1].material, 1U);
    EXPECT_EQ(model.meshes[1].bounds.high, (formats::Point{1, 3, 3}));
    EXPECT_EQ(model.nodes[5].kind, formats::Kn5Node::Kind::skinned);
    EXPECT_EQ(model.meshes[2].bones, (std::vector<std::string>{"LED_0", "LED_1"}));
  }
}

TEST(Sketch, TurnsANullAboutEachAxisAfterScalingIt) {
  const formats::Matrix local = model_of("null root turn=0,90,90 scale=1,2,3").nodes[0].local;
  EXPECT_NEAR(local.row(0)[2], -1, 1e-6);
  EXPECT_NEAR(local.row(1)[0], -2, 1e-6);
  EXPECT_NEAR(local.row(2)[1], 3, 1e-6);
}

TEST(Sketch, SolidsFaceOutward) {
  EXPECT_NEAR(volume_of(mesh_of("size=1,2,3 centre=5,5,5")), 6, 1e-4);
  EXPECT_NEAR(volume_of(mesh_of("size=2,2,2 triangles=8")), 4.0 / 3, 1e-4);
  EXPECT_NEAR(volume_of(mesh_of("size=1,2,3 fault=inside-out")), -6, 1e-4);
  EXPECT_EQ(mesh_of("triangles=131068").highest_index, UINT16_MAX);
}

TEST(Sketch, SpoilsAMeshAsAsked) {
  EXPECT_EQ(mesh_of("").index_count, 36U);
  EXPECT_EQ(mesh_of("fault=open").index_count, 33U);
  EXPECT_EQ(mesh_of("fault=spare-index").index_count, 37U);
  EXPECT_EQ(mesh_of("fault=sliver").index_count, 39U);
  EXPECT_EQ(mesh_of("fault=stray-index").highest_index, UINT16_MAX);
  EXPECT_EQ(mesh_of("fault=nan").non_finite_vertices, 1U);
  EXPECT_EQ(mesh_of("bones=a").unweighted_vertices, 0U);
  EXPECT_EQ(mesh_of("bones=a fault=unweighted").unweighted_vertices, 1U);
  EXPECT_EQ(mesh_of("bones=a fault=stray-bone").stray_bone_vertices, 1U);
  EXPECT_EQ(mesh_of("fault=stray-material").material, UINT16_MAX);
  EXPECT_EQ(mesh_of("fault=too-many-vertices").vertex_count, 65537U);
  EXPECT_EQ(mesh_of("fault=empty").vertex_count, 0U);
  EXPECT_FALSE(mesh_of("hidden").visible);
}

TEST(Sketch, DrawsAPose) {
  const std::string bytes = bytes_of("a.knh", "null root\n  null arm at=0,1,0\n    null hand\n  null head");
  io::MemorySource source(bytes);
  const formats::Kn5 pose = formats::read_knh(source);
  ASSERT_EQ(pose.nodes.size(), 4U);
  EXPECT_EQ(pose.nodes[2].parent, 1);
  EXPECT_EQ(pose.nodes[3].parent, 0);
  EXPECT_EQ(pose.trailing_bytes, 0U);
}

TEST(Sketch, DrawsAClipInEachVersion) {
  for (const uint32_t version : {1, 2}) {
    const std::string bytes =
        bytes_of("a.ksanim", "ksanim version=" + std::to_string(version) +
                                 "\ntrack a\ntrack b frames=7 move=0,1,0\ntrack c move=nan,0,0");
    io::MemorySource source(bytes);
    const formats::Ksanim clip = formats::read_ksanim(source);
    EXPECT_EQ(clip.version, version);
    ASSERT_EQ(clip.tracks.size(), 3U);
    EXPECT_FALSE(clip.tracks[0].moves);
    EXPECT_TRUE(clip.tracks[1].moves);
    EXPECT_EQ(clip.tracks[1].frames, 7U);
    EXPECT_FALSE(clip.tracks[2].finite);
  }
}

TEST(Sketch, DrawsImagesThatTheReaderAccepts) {
  const std::map<std::string, std::string> kinds{{"dxt1", "DDSDXT1"}, {"dxt5", "DDSDXT5"},
                                                 {"bc7", "DDSBC7"},   {"rgba", "DDS32-bit"},
                                                 {"png", "PNG"},      {"jpg", "JPEG"}};
  for (const auto& [format, expected] : kinds) {
    const std::string bytes = bytes_of("a.dds", "image size=30x10 format=" + format);
    const formats::Image image = formats::read_image(bytes, bytes.size());
    EXPECT_EQ(std::string(image.format) + image.encoding, expected);
    EXPECT_EQ(image.problem, "") << format;
    EXPECT_EQ(image.width, format == "jpg" ? 0U : 30U) << format;
  }
  EXPECT_EQ(crc32("123456789"), 0xCBF43926U);
}

TEST(Sketch, PacksTheDataFolder) {
  const std::string data = "--- data/a.ini ---\nX=1\n--- data/b.ini ---\nY=2\n--- data.acd ---\n";
  const Files current{{"a.ini", "X=1\n"}, {"b.ini", "Y=2\n"}};
  EXPECT_EQ(unpacked(files_of(data).at("data.acd"), "some_car"), current);
  EXPECT_EQ(unpacked(files_of(data + "acd key=donor dlc=5").at("data.acd"), "donor"), current);
  EXPECT_EQ(
      unpacked(files_of(data + "without b.ini\nolder a.ini replace=1 with=0").at("data.acd"), "some_car"),
      (Files{{"a.ini", "X=0\n"}}));
  EXPECT_EQ(files_of(data).size(), 3U);
  EXPECT_EQ(files_of(data + "acd loose=remove").size(), 1U);
}

TEST(Sketch, DrawsALapOfTheFoldersCar) {
  const std::string bytes = bytes_of("a.tc", "lap samples=50 time=9000\nsample 10 count=2 gear=7 speed=500");
  io::MemorySource source(bytes);
  const formats::LapFile lap = formats::read_lap(source);
  EXPECT_EQ(lap.car, "some_car");
  ASSERT_EQ(lap.samples.size(), 50U);
  EXPECT_EQ(lap.samples[11].gear, 8U);
  EXPECT_EQ(lap.samples[11].speed, 500);
  EXPECT_LT(lap.samples[12].speed, 500);
}

TEST(Sketch, DrawsAnEvoPackage) {
  const std::string bytes = bytes_of("a.kspkg", R"(
file gone.txt
file content/a.car
  field 1
    field 2 text=hi
    field 3 integer=5
without gone.txt
record content/a.car path_length=3)");
  io::MemorySource source(bytes);
  const formats::KspkgTable table = formats::read_kspkg_table(source);
  ASSERT_EQ(table.records.size(), 1U);
  EXPECT_EQ(table.records[0].stored_hash, formats::kspkg_hash("content/a.car"));
  EXPECT_EQ(table.records[0].stored_path_length, 3);
  EXPECT_EQ(formats::read_kspkg_entry(source, table.records[0], table.offset), "\x0A\x06\x12\x02hi\x18\x05");
}

TEST(Sketch, TreatsTheBytesInOrder) {
  EXPECT_EQ(bytes_of("a.ini | ansi", "caf\xC3\xA9"), "caf\xE9\n");
  EXPECT_EQ(to_utf8(bytes_of("a.ini | utf-16", "caf\xC3\xA9")), "caf\xC3\xA9\n");
  EXPECT_EQ(bytes_of("a.ini | crlf | bom", "a"),
            "\xEF\xBB\xBF"
            "a\r\n");
  EXPECT_EQ(bytes_of("a.kn5 | cut 6 | pad 1", "null root"), "sc6969 ");
  EXPECT_EQ(bytes_of("a.kn5 | text", "null root"), "null root\n");
  EXPECT_TRUE(model_of("null root", "a.kn5 | protected").is_protected);
  const std::string pointer = bytes_of("a.kn5 | lfs", "null root");
  io::MemorySource source(pointer);
  EXPECT_TRUE(io::is_lfs_pointer(source));
}

TEST(Sketch, RefusesABadSketchWithItsLine) {
  const std::string model = "--- a.kn5 ---\nnull root\n";
  const std::vector<std::pair<std::string, std::string>> cases{
      {"stray", ":1: only comments"},
      {"--- a.txt", ":1: a heading is"},
      {"--- ../a.txt ---", ":1: \"../a.txt\" is not a plain path"},
      {"--- /a.txt ---", ":1: \"/a.txt\" is not a plain path"},
      {"--- a ---\n--- a ---", ":2: a is described twice"},
      {"--- a ---\n--- a/b ---", ":1: a cannot be both"},
      {"--- a{3..1} ---", ":1: the range runs backwards"},
      {"--- a{0..99999} ---", ":1: \"99999\" is not a whole number"},
      {"--- a | utf16 ---", "Did you mean utf-16?"},
      {"--- a | cut 9 ---\nabc", ":1: \"9\" is not a whole number from 0 to 4"},
      {"--- a | ansi ---\n\xE2\x82\xAC", ":1: only Latin-1"},
      {"--- a | pad 4000000000 ---", "limit of 128 MB"},
      {"--- a{0..999}.dds ---\nimage size=4096x4096", ":2: the sketch would make more"},
      {"--- a.dds ---\nimage size=8", ":2: size needs a width"},
      {"--- a.ksanim ---\ntrack a frames=4000000000", ":2: the sketch would make more"},
      {"--- a.kn5 ---", ":1: a model needs a null"},
      {"--- data.acd ---\nwithout a.ini", ":2: there is no a.ini"},
      {"--- a.tc ---\nsample 3990 count=10", ":2: the lap has fewer samples"},
      {"--- a.kspkg ---\nsample mod\nwithout a", ":3: the package has no a"},
      {"--- a{0..9}.kspkg ---", ":1: the sketch would make more"},
      {model + "null other", ":3: a model has one root"},
      {model + "    null deep", ":3: indent"},
      {model + "\tnull tabbed", ":3: indent"},
      {model + "  null \"open", ":3: a quote"},
      {model + "  cube a", ":3: \"cube\" has no meaning here. Use null, mesh, part."},
      {model + "  part a materal=b", "Did you mean material?"},
      {model + "  part a material=b", ":3: the model has no material b"},
      {model + "  part a at=1,2", ":3: at needs three numbers"},
      {model + "  part a at=1,2,1e99", ":3: \"1e99\" is not a usable number"},
      {model + "  part a triangles=7", ":3: triangles must be an even number"},
      {model + "  part a{0..999} triangles=100000", ":3: the sketch would make more"},
  };
  for (const auto& [text, expected] : cases) {
    try {
      files_of(text);
      ADD_FAILURE() << "Accepted: " << text;
    } catch (const UsageError& error) {
      const std::string message = error.what();
      EXPECT_TRUE(message.starts_with("test.sketch:") && message.find(expected) != std::string::npos)
          << message << "\nlacks " << expected;
    }
  }
}

TEST(TextEdits, RemoveALineWithWhatBelongsToIt) {
  EXPECT_EQ(without_block("a\n  b\n    c\n\n    d\n  e\n", "b"), "a\n  e\n");
  EXPECT_EQ(without_block("[A]\nX=1\n\n[B]\nX=2", "[A]"), "\n[B]\nX=2");
  EXPECT_EQ(without_block("[A]\nX=1\nY=1\n[B]\nX=2", "X=", 5), "[A]\nX=1\nY=1\n[B]\n");
  EXPECT_EQ(without_block("[A]\nMAX=1\n", "X="), std::nullopt);
}

TEST(TextEdits, AddLinesAtTheEndOfABlock) {
  EXPECT_EQ(with_lines_in_block("a\n  b\n    c\n  e\n", "b", "x\n  y\n"),
            "a\n  b\n    c\n    x\n      y\n  e\n");
  EXPECT_EQ(with_lines_in_block("[A]\nX=1\n\n[B]", "[A]", "Y=2"), "[A]\nX=1\nY=2\n\n[B]");
  EXPECT_EQ(with_lines_in_block("[A]", "[A]", "Y=2"), "[A]\nY=2\n");
}

}  // namespace
}  // namespace scrutineer::sketch
