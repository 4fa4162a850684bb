#include "core/limits.hpp"

#include <gtest/gtest.h>
#include <unistd.h>

#include "core/format.hpp"
#include "core/text.hpp"
#include "ini/sketch/acd_writer.hpp"
#include "support/archive_writer.hpp"
#include "support/grown_model.hpp"
#include "support/models.hpp"
#include "support/read_error.hpp"
#include "support/workplace.hpp"

namespace scrutineer {
namespace {

#ifdef SCRUTINEER_SANITIZED
constexpr bool sanitized = true;
#else
constexpr bool sanitized = false;
#endif

// Sanitizers reserve terabytes.
constexpr std::string_view memory_cap = sanitized ? "" : "ulimit -d 1572864; ";

/// The real program on the clean sample car, with at most 1.5 GB of memory.
class Limits : public ::testing::Test {
 protected:
  Limits() { home.add_car("clean_coupe", ""); }

  std::string read(const std::string& path) const { return home.read("work/clean_coupe/" + path); }
  void write(const std::string& path, std::string_view bytes) const {
    home.write("work/clean_coupe/" + path, bytes);
  }
  host::ProcessResult run(const std::string& script) const {
    return home.run(std::string(memory_cap) + script);
  }

  /// The annotations of all errors. Whatever the car, the run must end in a verdict.
  std::vector<std::string> errors(const std::string& path = "clean_coupe") const {
    const host::ProcessResult result = run("scrutineer check --fail-on error --format github " + path);
    std::vector<std::string> lines;
    for (const std::string_view line : split(result.out, '\n')) {
      if (line.starts_with("::error")) lines.emplace_back(line);
    }
    EXPECT_EQ(result.status, lines.empty() ? 0 : 1) << result.err;
    return lines;
  }

  void expect_no_error() const { EXPECT_EQ(join(errors(), "\n"), ""); }

  void expect_one_error(std::string_view file, std::string_view words) const {
    const std::vector<std::string> lines = errors();
    ASSERT_EQ(lines.size(), 1) << join(lines, "\n");
    EXPECT_TRUE(like(lines[0], formatted("*{}*{}*", file, words))) << lines[0];
  }

  testing::Workplace home;
};

/// Millions of records or gigabytes, which test the use of memory.
class MemoryLimits : public Limits {
 protected:
  void SetUp() override {
    if (sanitized) GTEST_SKIP() << "Memory cannot be capped under a sanitizer.";
  }
};

sketch::Node chain_of(uint32_t levels) {
  sketch::Node top = testing::null_node("LINK");
  sketch::Node* tip = &top;
  for (uint32_t level = 1; level < levels; ++level)
    tip = &tip->children.emplace_back(testing::null_node(formatted("LINK{}", level)));
  return top;
}

/// `text`, then as many lines as fit, then blanks up to the size.
template <typename LineAt>
std::string filled(std::string text, size_t size, LineAt line_at) {
  for (size_t i = 0; text.size() + line_at(i).size() <= size; ++i) text += line_at(i);
  text.resize(size, ' ');
  return text;
}

std::string comment(size_t /*index*/) { return "; " + std::string(100, '-') + "\n"; }

TEST_F(Limits, DepthOfAModel) {
  const std::string model = read("coupe.kn5");
  write("coupe.kn5",
        testing::with_children(model, 1, testing::node_records(chain_of(limits::node_depth - 1))));
  expect_no_error();
  write("coupe.kn5", testing::with_children(model, 1, testing::node_records(chain_of(limits::node_depth))));
  expect_one_error("coupe.kn5", "limit of 1000 levels");
}

TEST_F(Limits, DepthOfAPose) {
  write("driver_base_pos.knh", write_knh(chain_of(limits::node_depth)));
  EXPECT_EQ(run("scrutineer inspect clean_coupe/driver_base_pos.knh").status, 0);
  write("driver_base_pos.knh", write_knh(chain_of(limits::node_depth + 1)));
  expect_one_error("driver_base_pos.knh", "limit of 1000 levels");
}

TEST_F(MemoryLimits, NodesOfAModel) {
  std::string model = read("coupe.kn5");
  const uint32_t room = limits::nodes - testing::read_model(model).nodes.size();
  std::string records;
  std::string record = testing::node_records({.name = "RIVET_000000"});
  const size_t digits = record.find("000000");
  for (uint32_t i = 0; i < room; ++i) records += record.replace(digits, 6, formatted("{:06}", i));
  write("coupe.kn5", testing::with_children(model, room, records));
  expect_no_error();
  write("coupe.kn5", testing::with_children(model, room + 1, records + record));
  expect_one_error("coupe.kn5", "limit of 1000000 nodes");
}

TEST_F(Limits, SizeOfALooseText) {
  const std::string text = filled(read("data/car.ini"), limits::text_file_bytes, comment);
  write("data/car.ini", text);
  expect_no_error();
  write("data/car.ini", text + " ");
  expect_one_error("car.ini", "limit for a text file is 16 MB");
}

TEST_F(Limits, SizeOfAPackedText) {
  std::vector<sketch::PackedFile> files{
      {"car.ini", filled(read("data/car.ini"), limits::text_file_bytes, comment)}};
  for (const testing::PackedFile& file : testing::files_under(home.path("work/clean_coupe/data"), "")) {
    if (file.kind == testing::PackedFile::Kind::file && file.name != "car.ini")
      files.push_back({file.name, file.bytes});
  }
  home.remove("work/clean_coupe/data");
  write("data.acd", write_acd(files, "clean_coupe"));
  expect_no_error();
  files[0].bytes += ' ';
  write("data.acd", write_acd(files, "clean_coupe"));
  expect_one_error("data.acd", "limit for a text file is 16 MB");
}

TEST_F(MemoryLimits, ALargestTextFullOfKeys) {
  write("data/car.ini", filled(read("data/car.ini"), limits::text_file_bytes,
                               [](size_t i) { return formatted("FURTHER_{}=1\n", i); }));
  expect_no_error();
}

TEST_F(MemoryLimits, LinesOfAText) {
  constexpr size_t most_lines = 2'000'000;
  for (const auto& [path, line] :
       {std::pair("data/mirrors.ini", "[]\n"), {"data/power.lut", "x\n"}, {"sfx/GUIDs.txt", "x\n"}}) {
    const std::string original = read(path);
    std::string text;
    for (size_t i = 0; i < most_lines; ++i) text += line;
    write(path, text);
    EXPECT_FALSE(like(join(errors(), "\n"), "*limit of*")) << path;
    write(path, text + line);
    expect_one_error(path, "limit of 2000000 lines");
    write(path, original);
  }
}

TEST_F(MemoryLimits, BytesUnpackedFromAnArchive) {
  const auto errors_with = [&](uint64_t last_file) {
    testing::write_rar_of_zeros(home.path("work/mod.rar"), {limits::unpacked_archive_bytes - 1, last_file});
    return join(errors("mod.rar"), "\n");
  };
  const std::string at_the_limit = errors_with(1);
  EXPECT_TRUE(like(at_the_limit, "*archive/no-car*")) << at_the_limit;
  const std::string over = errors_with(2);
  EXPECT_TRUE(like(over, "*more than 8 GB, the limit for an archive*")) << over;
}

TEST_F(Limits, CountsAreCheckedBeforeAnythingIsAllocated) {
  std::string model = read("coupe.kn5");
  write("coupe.kn5", model.replace(testing::read_model(model).meshes.at(0).geometry_offset, 4, 4, '\xFF'));
  expect_one_error("coupe.kn5", "4294967295 vertices");
}

TEST_F(Limits, AFifoIsNeverWaitedFor) {
  for (const std::string path : {"coupe.kn5", "data/engine.ini"}) {
    const std::string bytes = read(path);
    home.must(formatted("cd clean_coupe; rm {0}; mkfifo {0}", path));
    expect_one_error(path, "not a regular file");
    EXPECT_EQ(run("scrutineer inspect clean_coupe/" + path).status, 2);
    home.remove("work/clean_coupe/" + path);
    write(path, bytes);
  }
}

TEST_F(Limits, ADanglingLinkIsNamed) {
  home.must("ln -sf gone clean_coupe/data/engine.ini");
  expect_one_error("engine.ini", "link to nothing");
}

TEST_F(Limits, AFileThatShrinksWhileItIsRead) {
  const std::string path = home.path("work/clean_coupe/coupe.kn5");
  const std::unique_ptr<io::Source> source = host::open_file(path);
  ASSERT_EQ(truncate(path.c_str(), static_cast<off_t>(source->size() / 2)), 0);
  EXPECT_EQ(testing::read_error([&] { formats::read_kn5(*source); }), "it shrank while it was being read");
}

TEST_F(Limits, AFullDiskIsNeverAPass) {
  for (const std::string output : {">/dev/full", "--report sarif=/dev/full"}) {
    const host::ProcessResult result = run("scrutineer check clean_coupe " + output);
    EXPECT_EQ(result.status, 2) << output;
    EXPECT_TRUE(like(result.err, "*No space left*")) << result.err;
  }
}

TEST_F(Limits, AReportThatCannotBeWrittenLeavesTheOldOne) {
  home.write("work/reports/cars.html", "old");
  EXPECT_EQ(run("ulimit -f 1; scrutineer check clean_coupe --report html=reports/cars.html").status, 2);
  EXPECT_EQ(home.must("cat reports/*"), "old");
}

TEST_F(Limits, AClosedPipeKeepsTheVerdictAndIsSilent) {
  home.add_car("faulty_coupe", "");
  for (const auto& [car, status] : {std::pair("clean_coupe", 0), {"faulty_coupe", 1}}) {
    const host::ProcessResult result =
        run(formatted("mkfifo pipe; exec 3<>pipe 4>pipe 3<&-; rm pipe; scrutineer check {} >&4", car));
    EXPECT_EQ(result.status, status);
    EXPECT_EQ(result.err, "");
  }
}

}  // namespace
}  // namespace scrutineer
