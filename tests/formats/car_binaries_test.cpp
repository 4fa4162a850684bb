#include <gtest/gtest.h>

#include <cmath>

#include "asset/sketch/byte_writer.hpp"
#include "ini/formats/acd.hpp"
#include "ini/sketch/acd_writer.hpp"
#include "io/lfs.hpp"
#include "scene/formats/knh.hpp"
#include "scene/formats/ksanim.hpp"
#include "support/models.hpp"
#include "support/read_error.hpp"

namespace scrutineer::formats {
namespace {

using namespace std::string_literals;
using testing::model_of;
using testing::null_node;
using testing::read_bytes;
using testing::read_error;
using testing::triangle_node;

Kn5 kn5_of(std::string_view bytes, Geometry geometry = Geometry::measure) {
  return read_bytes(read_kn5, bytes, geometry);
}
Kn5Mesh mesh_of(const sketch::Node& node) { return kn5_of(write_kn5(model_of({node}))).meshes.at(0); }
std::string kn5_error(std::string_view bytes) {
  return read_error([&] { kn5_of(bytes); });
}

std::string with_word(std::string bytes, size_t offset, uint32_t word) {
  sketch::ByteWriter out;
  out.word(word);
  return bytes.replace(offset, sizeof word, out.bytes);
}

TEST(Kn5, ReadsVersionsFourToSix) {
  for (const uint32_t version : {4, 5, 6}) {
    sketch::Model written =
        model_of({null_node("WHEEL", {triangle_node("TYRE")}, {1, 0, 2}), null_node("AFTER")});
    written.version = version;
    written.dlc_id = 243591;
    const Kn5 model = kn5_of(write_kn5(written));
    EXPECT_EQ(model.version, version);
    EXPECT_EQ(model.dlc_id, version == 6 ? 243591 : 0);
    EXPECT_EQ(model.trailing_bytes, 0);
    EXPECT_EQ(model.textures.at(0).image.width, 8);
    EXPECT_EQ(model.materials.at(0).properties.at(0).values[0], 0.5F);
    EXPECT_EQ(model.materials[0].samplers.at(0).texture, "paint.dds");
    EXPECT_EQ(model.nodes.at(1).local.row(3), (Point{1, 0, 2}));
    EXPECT_EQ(model.nodes.at(2).parent, 1);
    EXPECT_EQ(model.nodes.at(3).parent, 0);
    EXPECT_EQ(model.meshes.at(0).bounds.high, (Point{1, 2, 3}));
  }
}

TEST(Kn5, NamesWhatIsWrongWithItsHeader) {
  const std::string bytes = write_kn5(model_of({}));
  EXPECT_EQ(kn5_error(""), "it is empty");
  EXPECT_EQ(kn5_error("sc"), "it does not begin as a KN5 model");
  EXPECT_EQ(kn5_error("Kaydara FBX Binary"), "it is an FBX file, not a KN5 exported from the editor");
  EXPECT_EQ(kn5_error(with_word(bytes, 6, 3)), "its KN5 version is 3, not 4, 5 or 6");
  EXPECT_EQ(kn5_error(with_word(bytes, 6, 7)), "its KN5 version is 7, not 4, 5 or 6");
  EXPECT_TRUE(kn5_error(with_word(bytes, 14, ~0U)).starts_with("it announces 4294967295 textures"));
  EXPECT_EQ(kn5_error(with_word(bytes, kn5_of(bytes).nodes[0].offset, 9)), "a node has the unknown class 9");
}

TEST(Kn5, RefusesEveryCut) {
  const std::string bytes = write_kn5(model_of({triangle_node("BODY")}));
  for (size_t size = 0; size < bytes.size(); ++size)
    EXPECT_NE(kn5_error(bytes.substr(0, size)), "no error") << size;
}

TEST(Kn5, TakesAnEmptyTextureSlotAsOneWord) {
  const Kn5 model = kn5_of(with_word(write_kn5(model_of({})), 14, 2).insert(18, 4, '\0'));
  ASSERT_EQ(model.textures.size(), 1);
  EXPECT_EQ(model.textures[0].name, "paint.dds");
}

TEST(Kn5, ReadsHowAMaterialBlends) {
  std::string bytes = write_kn5(model_of({}));
  bytes.replace(bytes.find("ksPerPixel") + 10, 3, "\x01\x01\x02");
  const Kn5Material material = kn5_of(bytes).materials.at(0);
  EXPECT_EQ(material.blend_mode, 1);
  EXPECT_TRUE(material.alpha_tested);
  EXPECT_EQ(material.depth_mode, 2);
}

TEST(Kn5, MeasuresSkinnedMeshes) {
  sketch::Node belt = triangle_node("BELT");
  belt.kind = Kn5Node::Kind::skinned;
  belt.mesh.bones = {"HIP", "CHEST"};
  belt.mesh.vertices[1].weights = {};
  belt.mesh.vertices[2].bones = {2, -1, -1, -1};
  const Kn5 model = kn5_of(write_kn5(model_of({belt, null_node("AFTER")})));
  EXPECT_EQ(model.meshes.at(0).bones, belt.mesh.bones);
  EXPECT_EQ(model.meshes[0].unweighted_vertices, 1);
  EXPECT_EQ(model.meshes[0].stray_bone_vertices, 1);
  EXPECT_EQ(model.nodes.back().name, "AFTER");
}

TEST(Kn5, LeavesPositionsThatAreNotFiniteOutOfTheBounds) {
  sketch::Node node = triangle_node("BODY");
  node.mesh.vertices[0].normal[0] = NAN;
  EXPECT_EQ(mesh_of(node).non_finite_vertices, 0);
  node.mesh.vertices.push_back({{NAN, 9, 9}});
  node.mesh.vertices.push_back({{9, 9, INFINITY}});
  EXPECT_EQ(mesh_of(node).non_finite_vertices, 2);
  EXPECT_EQ(mesh_of(node).bounds.high, (Point{1, 2, 3}));
}

TEST(Kn5, MeasuresMeshesThatSpanSeveralReads) {
  sketch::Node node = triangle_node("BODY");
  node.mesh.vertices.resize(5000);
  node.mesh.vertices.back().position = {-7, 0, 0};
  node.mesh.indices.resize(70'001);
  EXPECT_EQ(mesh_of(node).bounds.low, (Point{-7, 0, 0}));
  for (const size_t at : {0, 7, 32'768, 70'000}) {
    sketch::Node changed = node;
    changed.mesh.indices[at] = 60'000;
    EXPECT_EQ(mesh_of(changed).highest_index, 60'000) << at;
  }
}

TEST(Kn5, KeepsGeometryOnlyWhenAsked) {
  const std::string bytes = write_kn5(model_of({triangle_node("HULL")}));
  EXPECT_TRUE(kn5_of(bytes).meshes.at(0).positions.empty());
  EXPECT_EQ(kn5_of(bytes, Geometry::keep).meshes.at(0).positions.at(1), (Point{1, 2, 0}));
  EXPECT_EQ(kn5_of(bytes, Geometry::keep).meshes.at(0).indices, (std::vector<uint16_t>{0, 1, 2}));
}

TEST(Kn5, TellsProtectionFromOtherTrailingBytes) {
  const std::string bytes = write_kn5(model_of({}));
  EXPECT_TRUE(kn5_of(sketch::with_protection_footer(bytes)).is_protected);
  const Kn5 padded = kn5_of(bytes + std::string(42, 'x'));
  EXPECT_FALSE(padded.is_protected);
  EXPECT_EQ(padded.end_of_nodes, bytes.size());
  EXPECT_EQ(padded.trailing_bytes, 42);
}

TEST(Kn5, NeverFetchesThePixelsOfTextures) {
  struct CountingSource : io::MemorySource {
    using MemorySource::MemorySource;
    void read(uint64_t offset, std::span<char> into) override {
      fetched += into.size();
      MemorySource::read(offset, into);
    }
    size_t fetched = 0;
  };
  sketch::Model model = model_of({triangle_node("BODY")});
  model.textures.assign(8, {"large.dds", sketch::write_dds(1024, 1024)});
  const std::string bytes = write_kn5(model);
  CountingSource source(bytes);
  EXPECT_EQ(read_kn5(source).textures.back().image.height, 1024);
  EXPECT_LT(source.fetched, 8 * 2048);
}

TEST(Knh, ReadsTheFirstTreeAndToleratesMore) {
  const std::string bytes = write_knh(null_node("SCENE_ROOT", {null_node("ARM", {}, {0, 1, 0})}));
  const Kn5 pose = read_bytes(read_knh, bytes + bytes);
  ASSERT_EQ(pose.nodes.size(), 2);
  EXPECT_EQ(pose.nodes[1].local.row(3), (Point{0, 1, 0}));
  EXPECT_EQ(pose.trailing_bytes, bytes.size());
  EXPECT_THROW(read_bytes(read_knh, bytes.substr(0, bytes.size() - 1)), ReadError);
}

TEST(Ksanim, ReadsBothVersions) {
  for (const uint32_t version : {1, 2}) {
    const Ksanim clip =
        read_bytes(read_ksanim, write_ksanim(sketch::Clip{version,
                                                          {{"STILL", {{}, {.translation = {1e-6F, 0, 0}}}},
                                                           {"DOOR", {{}, {}, {.translation = {0, 1, 0}}}},
                                                           {"LOST", {{.translation = {NAN, 0, 0}}}}}}));
    ASSERT_EQ(clip.tracks.size(), 3);
    EXPECT_FALSE(clip.tracks[0].moves);
    EXPECT_TRUE(clip.tracks[1].moves && clip.tracks[1].finite);
    EXPECT_EQ(clip.tracks[1].frames, 3);
    EXPECT_FALSE(clip.tracks[2].finite);
  }
}

TEST(Ksanim, RefusesOtherVersionsAndImpossibleCounts) {
  const std::string bytes = write_ksanim(sketch::Clip{});
  EXPECT_EQ(read_error([&] { read_bytes(read_ksanim, with_word(bytes, 0, 3)); }),
            "it does not begin as an animation of version 1 or 2");
  EXPECT_EQ(read_error([&] { read_bytes(read_ksanim, with_word(bytes, 4, 500)); }),
            "it announces 500 tracks, but only 0 bytes are left");
}

TEST(Acd, DerivesTheKeysOfRealCars) {
  EXPECT_EQ(acd_key("abarth500"), "7-248-6-221-246-250-21-49");
  EXPECT_EQ(acd_key("lotus_49"), "3-31-241-236-170-18-63-58");
  EXPECT_EQ(acd_key("tatuusfa1"), "158-255-251-89-182-162-55-50");
  EXPECT_EQ(acd_key("bmw_m3_e30"), "108-96-216-121-166-192-73-49");
  EXPECT_EQ(acd_key("peugeot_504"), "241-41-95-2-102-114-6-53");
  EXPECT_EQ(acd_key("ks_mazda_miata"), "181-123-119-57-70-14-64-98");
  EXPECT_EQ(acd_key("ks_ferrari_f2004"), "179-44-163-59-166-193-14-53");
  EXPECT_EQ(acd_key("ks_porsche_911_gt3_r_2016"), "145-191-144-93-26-0-15-55");
  EXPECT_EQ(acd_key("NK16_ICV"), "225-66-77-16-186-103-12-119");
  EXPECT_EQ(acd_key(""), "0-0-0-131-66-101-171-171");
}

TEST(Acd, UsesOnlyTheFirstByteOfACell) {
  Acd archive = read_bytes(read_acd, "\x05\0\0\0a.ini\x03\0\0\0\x92\0\0\0\x75\x01\x01\x01\x8F\0\0\0"s);
  unscramble(archive.entries.at(0).bytes, acd_key("abarth500"));
  EXPECT_EQ(archive.entries[0].name, "a.ini");
  EXPECT_EQ(archive.entries[0].bytes, "[H]");
  EXPECT_FALSE(archive.dlc_id);
}

TEST(Acd, ReadsADlcHeaderAndEmptyEntries) {
  const Acd archive =
      read_bytes(read_acd, sketch::write_acd({{"a.ini", ""}, {"b.lut", "0|1"}}, "ks_car", 912125));
  EXPECT_EQ(archive.dlc_id, 912125);
  EXPECT_EQ(archive.entries.at(0).size, 0);
  EXPECT_EQ(archive.entries.at(1).size, 3);
}

TEST(Acd, NoticesARenamedFolderButNotOneOddFile) {
  std::string ini;
  for (int i = 0; i < 30; ++i) ini += "[GEAR_" + std::to_string(i) + "]\r\nRATIO=1.25\r\n";
  const Acd archive = read_bytes(read_acd, sketch::write_acd({{"a.ini", ini},
                                                              {"b.ini", ini},
                                                              {"zeros.ini", std::string(600, '\0')},
                                                              {"c.png", std::string(600, '\1')}},
                                                             "roadster"));
  EXPECT_TRUE(acd_key_fits(archive, acd_key("Roadster")));
  EXPECT_FALSE(acd_key_fits(archive, acd_key("roadster2")));
  EXPECT_FALSE(acd_key_fits(archive, acd_key("roadster-main")));
}

TEST(Acd, RefusesZerosAndCuts) {
  EXPECT_EQ(read_error([] { read_bytes(read_acd, std::string(64, '\0')); }), "an entry has no name");
  const std::string bytes = sketch::write_acd({{"a.ini", "[H]"}}, "roadster");
  for (size_t size = 0; size < bytes.size(); ++size)
    EXPECT_THROW(read_bytes(read_acd, bytes.substr(0, size)), ReadError);
}

Image image_of(const std::string& bytes) {
  return read_image(bytes.substr(0, image_header_bytes), bytes.size());
}

TEST(Image, IsKnownByItsFirstBytes) {
  EXPECT_EQ(image_of(sketch::write_png(3, 5)).format, "PNG");
  EXPECT_EQ(image_of(sketch::write_png(3, 5)).height, 5);
  EXPECT_EQ(image_of(sketch::write_jpeg(8, 8)).format, "JPEG");
  EXPECT_EQ(image_of("").problem, "it is empty");
  EXPECT_NE(image_of("8BPS").problem, "");
}

TEST(Image, NamesTheEncodingOfADdsOfAnySize) {
  using enum sketch::DdsEncoding;
  for (const auto& [encoding, name] :
       {std::pair(dxt1, "DXT1"), {dxt5, "DXT5"}, {bc7, "BC7"}, {rgba, "32-bit"}}) {
    const Image image = image_of(write_dds(10, 6, encoding));
    EXPECT_EQ(image.encoding, name);
    EXPECT_EQ(image.width, 10);
    EXPECT_EQ(image.problem, "");
  }
}

TEST(Image, NoticesMissingPixelsAndImpossibleSizes) {
  const std::string dds = sketch::write_dds(8, 8);
  EXPECT_EQ(image_of(dds.substr(0, 159)).problem, "8 x 8 pixels of DXT1 need 160 bytes, and it has 159");
  EXPECT_EQ(image_of(sketch::write_dds(8, 8, sketch::DdsEncoding::bc7).substr(0, 211)).problem,
            "8 x 8 pixels of BC7 need 212 bytes, and it has 211");
  EXPECT_EQ(image_of(dds.substr(0, 100)).problem, "its DDS header is incomplete");
  EXPECT_EQ(image_of(with_word(dds, 12, 0)).problem, "its header gives a size of 8 x 0");
  EXPECT_EQ(image_of(sketch::write_png(2, 2).substr(0, 12)).problem, "its PNG header is incomplete");
}

TEST(Lfs, APointerIsShortAndBeginsWithItsVersion) {
  const std::string pointer = "version https://git-lfs.github.com/spec/v1\noid sha256:ab\nsize 9\n";
  EXPECT_TRUE(read_bytes(io::is_lfs_pointer, pointer));
  EXPECT_FALSE(read_bytes(io::is_lfs_pointer, pointer + std::string(1024, ' ')));
  EXPECT_FALSE(read_bytes(io::is_lfs_pointer, "version"));
}

}  // namespace
}  // namespace scrutineer::formats
