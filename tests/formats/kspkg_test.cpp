#include "evo/formats/kspkg.hpp"

#include <gmock/gmock.h>

#include "core/text.hpp"
#include "evo/sketch/kspkg_writer.hpp"
#include "host/disk.hpp"
#include "support/places.hpp"
#include "support/read_error.hpp"

namespace scrutineer::formats {
namespace {

using sketch::KspkgWriter;
using ::testing::HasSubstr;
using testing::refusal_of;

KspkgWriter package_of(int files) {
  KspkgWriter writer;
  for (int i = 0; i < files; ++i) writer.add("file" + std::to_string(i), "bytes");
  return writer;
}

std::string table_refusal(const KspkgWriter& writer, uint64_t cut = 0) {
  return refusal_of([&] { read_kspkg_table(*writer.source(cut)); });
}

TEST(KspkgHash, MatchesKnownValuesInAnySpelling) {
  EXPECT_EQ(kspkg_hash("system\\tracks.table"), 0x109deec0e5d06a18U);
  EXPECT_EQ(kspkg_hash("System/Cars.TABLE"), 0x6feeeb02cc232e07U);
  EXPECT_EQ(kspkg_hash("É/A"), stable_hash(std::string("\xE9\0\\\0a\0", 6)));
}

TEST(KspkgHash, AscendsThroughTheListingOfARealMod) {
  const auto path = testing::shared_path("lap-and-evo/evo-listings/e46_filelist.txt");
  if (!path) GTEST_SKIP() << "The shared test data is not beside the checkout.";
  const std::string listing = host::read_named_file(*path);
  std::vector<uint64_t> hashes;
  for (const std::string_view line : split(listing, '\n')) {
    if (const size_t at = line.find("content\\"); at != std::string::npos)
      hashes.push_back(kspkg_hash(trim(line.substr(at))));
  }
  EXPECT_EQ(hashes.size(), 178U);
  EXPECT_TRUE(std::is_sorted(hashes.begin(), hashes.end()));
}

TEST(Kspkg, ReadsMaskedAndPlainEntriesUnderBothTableSizes) {
  for (const uint64_t table_size : {32 << 20, 64 << 20}) {
    KspkgWriter writer{.hole = 70'000'000'000, .table_size = table_size};
    writer.add("plain", "plain", false).add("masked", "masked").add_folder("folder");
    const auto source = writer.source();
    const KspkgTable table = read_kspkg_table(*source);
    EXPECT_EQ(table.size, table_size);
    ASSERT_EQ(table.records.size(), 3U);
    for (const KspkgRecord& record : table.records) {
      EXPECT_EQ(read_kspkg_entry(*source, record, table.offset), record.is_folder() ? "" : record.path);
      EXPECT_EQ(record.stored_hash, record.computed_hash);
    }
  }
}

TEST(Kspkg, ReadsOnlyTheUsedPartOfTheTable) {
  struct Counter : io::Source {
    uint64_t size() const override { return inner->size(); }
    void read(uint64_t offset, std::span<char> into) override {
      bytes += into.size();
      inner->read(offset, into);
    }
    std::unique_ptr<io::Source> inner = package_of(600).source();
    size_t bytes = 0;
  } source;
  EXPECT_EQ(read_kspkg_table(source).records.size(), 600U);
  EXPECT_LT(source.bytes, 200'000U);
}

TEST(Kspkg, NamesTruncation) {
  KspkgWriter writer = package_of(600);
  EXPECT_THAT(table_refusal(writer, 1 << 20), HasSubstr("table alone takes at least 32 MiB"));
  writer.hole = 100 << 20;
  writer.table_size = 64 << 20;
  EXPECT_THAT(table_refusal(writer, 3), HasSubstr("it is cut short, or its first record"));
  EXPECT_THAT(table_refusal(writer, 70 << 20), HasSubstr("is not an Evo package"));
  // What is left ends 32 MiB after the eleventh record.
  EXPECT_THAT(table_refusal(writer, (32 << 20) - 10 * 256), HasSubstr("it is cut short"));
}

TEST(Kspkg, KeepsARecordWithOneWrongFieldAndRefusesGarbage) {
  KspkgWriter writer = package_of(3);
  writer.records[0].hash = 1;
  writer.records[1].path_length = 99;
  EXPECT_EQ(read_kspkg_table(*writer.source()).records.size(), 3U);
  writer.records[1].hash = 2;
  EXPECT_EQ(table_refusal(writer), "record 2 of its table is damaged @271");
}

TEST(Kspkg, CountsRecordsThatAZeroHashHides) {
  KspkgWriter writer = package_of(300);
  writer.records[10].hash = 0;
  const KspkgTable table = read_kspkg_table(*writer.source());
  EXPECT_EQ(table.records.size(), 10U);
  EXPECT_EQ(table.hidden_records, 290U);
}

TEST(Kspkg, RefusesEntriesOutsideTheDataOrTooLarge) {
  const auto source = package_of(1).source();
  const auto refusal = [&](uint64_t offset, uint64_t size, uint64_t data_size) {
    return refusal_of([&] { read_kspkg_entry(*source, {.size = size, .offset = offset}, data_size); });
  };
  EXPECT_THAT(refusal(1, 5, 5), HasSubstr("do not fit"));
  EXPECT_THAT(refusal(UINT64_MAX, 2, 5), HasSubstr("do not fit"));
  EXPECT_THAT(refusal(0, 1 << 30, 1 << 30), HasSubstr("limit for one entry is 32 MiB"));
}

}  // namespace
}  // namespace scrutineer::formats
