#include "evo/formats/evo_setup_limits.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <span>

#include "evo/formats/protobuf.hpp"

namespace scrutineer::formats {
namespace {

/// The field numbers from the top of the file down, as decimal digits: 131 is field 1.3.1.
using FieldPath = uint32_t;

struct Setting {
  FieldPath path;
  std::string_view name;
};

constexpr FieldPath anti_roll_bars = 11;

constexpr auto settings = std::to_array<Setting>({
    {anti_roll_bars, "ARB"},
    {12, "steerRatio"},
    {131, "brakeBias"},
    {132, "brakePressure"},
    {141, "diffPower"},
    {142, "diffCoast"},
    {143, "diffPreload"},
    {21, "SpringRate"},
    {31, "Bump"},
    {32, "FastBump"},
    {33, "Rebound"},
    {34, "FastRebound"},
    {41, "TyrePressure"},
    {42, "Camber"},
    {43, "Toe"},
    {51, "tc"},
    {52, "tc2"},
    {53, "abs"},
    {54, "engineMap"},
    {62, "frontRideHeight"},
    {63, "rearRideHeight"},
    {64, "frontWing"},
    {65, "rearWing"},
    {71, "fuel"},
});

constexpr std::array<std::string_view, 2> axles{"front", "rear"};
constexpr std::array<std::string_view, 6> wheels{"frontLeft", "frontRight", "rearLeft",
                                                 "rearRight", "frontHeave", "rearHeave"};

bool is_per_wheel(FieldPath path) { return path >= 2 && path <= 4; }

bool is_group(FieldPath path) {
  return std::any_of(settings.begin(), settings.end(), [path](const Setting& setting) {
    return setting.path / 10 == path || setting.path / 100 == path;
  });
}

class LimitsReader {
 public:
  void read_group(ProtobufReader group, FieldPath parent, std::string_view place) {
    while (group.next()) {
      if (group.field() > 9) continue;
      const FieldPath path = parent * 10 + group.field();
      const size_t repeat = repeats_[path]++;
      if (is_per_wheel(path)) {
        if (repeat < wheels.size()) read_group(group.message(), path, wheels[repeat]);
      } else if (path == anti_roll_bars) {
        if (repeat < axles.size()) read_leaf(group, path, axles[repeat]);
      } else if (is_group(path)) {
        read_group(group.message(), path, place);
      } else {
        read_leaf(group, path, place);
      }
    }
  }

  std::vector<EvoSetupLimit> limits;

 private:
  void read_leaf(const ProtobufReader& field, FieldPath path, std::string_view place) {
    const std::span<const Setting> known = settings;
    const auto setting = std::ranges::find_if(known, [path](const Setting& s) { return s.path == path; });
    if (setting == known.end() || field.bytes().empty()) return;

    EvoSetupLimit limit{.name = std::string(place).append(setting->name), .offset = field.field_offset()};
    for (ProtobufReader leaf = field.message(); leaf.next();) {
      if (leaf.field() == 1) limit.step = leaf.single();
      if (leaf.field() == 2) limit.min = leaf.single();
      if (leaf.field() == 3) limit.max = leaf.single();
      if (leaf.field() == 4) limit.adjustable = leaf.number() != 0;
    }
    std::erase_if(limits, [&](const EvoSetupLimit& earlier) { return earlier.name == limit.name; });
    limits.push_back(std::move(limit));
  }

  std::map<FieldPath, size_t> repeats_;
};

}  // namespace

std::vector<EvoSetupLimit> read_evo_setup_limits(std::string_view bytes) {
  LimitsReader reader;
  reader.read_group(ProtobufReader(bytes), 0, "");
  return std::move(reader.limits);
}

}  // namespace scrutineer::formats
