#include <algorithm>

#include "core/path.hpp"
#include "core/text.hpp"
#include "fuzz/target.hpp"
#include "ini/formats/acd.hpp"
#include "io/memory_tree.hpp"
#include "workspace/commands/packing.hpp"

// An input is a list of entries with form feeds between them. The first line of each is its name.
namespace scrutineer::fuzz {
namespace {

constexpr char car_id[] = "coupe";
constexpr char car_path[] = "/cars/coupe";

formats::Acd entries_in(std::string_view input) {
  formats::Acd plain;
  for (const std::string_view entry : split(input, '\f')) {
    const std::string_view name = entry.substr(0, entry.find('\n'));
    plain.entries.push_back({.name = std::string(name),
                             .bytes = std::string(entry.substr(std::min(entry.size(), name.size() + 1)))});
  }
  return plain;
}

/// The first name is the car's too, so that every key is tried.
void write_and_read(std::string_view input) {
  const formats::Acd plain = entries_in(input);
  const std::string key = formats::acd_key(input.substr(0, input.find('\n')));
  const std::string bytes = formats::write_acd(plain, key);
  io::MemorySource source(bytes);
  formats::Acd again = formats::read_acd(source);
  for (formats::AcdEntry& entry : again.entries) formats::unscramble(entry.bytes, key);
  const auto is_same = [](const auto& a, const auto& b) { return a.name == b.name && a.bytes == b.bytes; };
  require(std::ranges::equal(again.entries, plain.entries, is_same), "what was packed reads back");
}

workspace::Scope scope_of(io::MemoryTree::Files files) {
  return {.files = {std::make_shared<io::MemoryTree>(std::move(files)), car_path},
          .overrides = {.car_id = car_id}};
}

io::MemoryTree::Files unpacked(const std::string& archive) {
  const Unpacked result =
      workspace::unpack(scope_of({{join_path(car_path, "data.acd"), archive}}), std::nullopt);
  io::MemoryTree::Files files;
  for (const io::NewFile& file : result.files) {
    require(parent_path(file.path) == join_path(car_path, "data") && file_name(file.path) != "..",
            "unpack writes only into the data folder");
    require(files.emplace(file.path, file.bytes).second, "unpack writes no file twice");
  }
  return files;
}

void unpack_and_pack(std::string_view input) {
  const io::MemoryTree::Files files =
      unpacked(formats::write_acd(entries_in(input), formats::acd_key(car_id)));
  if (files.empty()) return;
  for (const PackedData& data : workspace::pack(scope_of(files))) {
    for (const auto& [path, bytes] : unpacked(data.bytes))
      require(files.contains(path) && files.at(path) == bytes, "packing changes no file");
  }
}

Inputs entries() {
  return {
      "car.ini\n[BASIC]\nTOTALMASS=1100\n\fpower.lut\n0|100\n\fPOWER.lut\n\f../up.ini\n[A]\n\fnul.lut\n1|2"};
}

}  // namespace

Target packed_data() {
  return {{"entries", write_and_read, entries}, {"unpack and pack", unpack_and_pack, entries}};
}

}  // namespace scrutineer::fuzz
