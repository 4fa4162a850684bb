#include "car/facts/drive_facts.hpp"

#include <cmath>
#include <map>
#include <memory>
#include <optional>
#include <tuple>
#include <utility>

#include "car/drive/blame.hpp"

namespace scrutineer::facts {
namespace {

/// One car's test drive. Each measurement is taken when a rule first asks for it.
class TestDrive {
 public:
  explicit TestDrive(const model::Car& car) : car_(&car), plain_(drive::read_vehicle(car)) {
    if (plain_->is_whole) trial_.emplace(plain_->vehicle);
  }

  const drive::Reading& reading() const { return *plain_; }

  drive::Reading& with_inputs() const {
    if (!listed_) listed_ = drive::read_vehicle(*car_, drive::Inputs::listed);
    return *listed_;
  }

  std::optional<double> value(const drive::Gauge& gauge, size_t end) const {
    const auto [found, is_new] = values_.try_emplace({&gauge, end});
    if (is_new && trial_) found->second = gauge.read(*trial_, end);
    return found->second;
  }

  const drive::Blame& blame(const drive::Gauge& gauge, size_t end, double low, double high,
                            expr::Context& context) const {
    constexpr size_t steps_for_a_search = 500'000;
    const std::tuple key{&gauge, end, low, high};
    if (const auto found = blames_.find(key); found != blames_.end()) return found->second;
    context.spend(steps_for_a_search);
    return blames_[key] = drive::find_blame(with_inputs(), gauge, end, low, high);
  }

 private:
  const model::Car* car_;
  std::shared_ptr<drive::Reading> plain_;
  std::optional<drive::Trial> trial_;
  mutable std::shared_ptr<drive::Reading> listed_;
  mutable std::map<std::pair<const drive::Gauge*, size_t>, std::optional<double>> values_;
  mutable std::map<std::tuple<const drive::Gauge*, size_t, double, double>, drive::Blame> blames_;
};

const TestDrive& test_drive(const model::Car& car, expr::Context& context) {
  return once(car, context, [](const model::Car& of) { return TestDrive(of); });
}

struct DrivenAxle {
  const model::Car* car = nullptr;
  size_t end = drive::front;

  std::string_view name() const { return end == drive::front ? "front" : "rear"; }
};

struct Measurement {
  const TestDrive* taken_in = nullptr;
  const drive::Gauge* gauge = nullptr;
  size_t end = drive::front;
};

struct Excess {
  double value = 0;
  const drive::Blame* blame = nullptr;

  const drive::Input& suspect() const {
    static const drive::Input none;
    return blame->suspects.empty() ? none : *blame->suspects.front();
  }
};

Location place_of_input(const drive::Input& input) {
  if (input.curve != nullptr) return expr::object_type<model::Curve>().locate(input.curve);
  if (input.key != nullptr) return expr::object_type<model::Key>().locate(input.key);
  if (input.section != nullptr) return expr::object_type<model::Section>().locate(input.section);
  return input.script != nullptr ? input.script->file.location() : Location{};
}

/// So that a finding about an input, or about its absence, covers what follows from it.
void leave_trail(const std::vector<const drive::Input*>& inputs, expr::Context& context) {
  if (!context.is_tracing) return;
  constexpr size_t steps_for_an_input = 20;
  context.spend(inputs.size() * steps_for_an_input);
  for (const drive::Input* input : inputs) {
    if (input->key != nullptr) {
      context.trail.push_back(expr::object(input->key));
    } else if (input->section != nullptr) {
      context.trail.push_back(context.miss(expr::object(input->section), input->name));
    } else if (input->script != nullptr) {
      context.trail.push_back(context.miss(expr::object(input->script), input->section_name));
    }
    if (input->curve != nullptr) context.trail.push_back(expr::object(input->curve));
  }
}

}  // namespace
}  // namespace scrutineer::facts

namespace scrutineer::expr {

using facts::DrivenAxle;
using facts::Excess;
using facts::Measurement;

template <>
const ObjectType& object_type<Excess>() {
  static const ObjectType type{
      .name = "excess",
      .doc = "A measurement that is past a limit, with its likeliest cause.",
      .fields =
          {
              field("value", "What was measured.", [](const Excess& it) { return it.value; }),
              field("key", "The likeliest key, where it is written.",
                    [](const Excess& it) { return it.suspect().key; }),
              field("curve", "The LUT, where the likeliest cause is one.",
                    [](const Excess& it) { return it.suspect().curve; }),
              field("section", "The key's section, where it is written.",
                    [](const Excess& it) { return it.suspect().section; }),
              field("script", "The key's INI file.", [](const Excess& it) { return it.suspect().script; }),
              field("wanted", "The key's section and name, written or not: [GEARS] FINAL.",
                    [](const Excess& it) {
                      return "[" + it.suspect().section_name + "] " + it.suspect().name;
                    }),
              field("cure", "A value for the key that brings the measurement within the limit.",
                    [](const Excess& it) {
                      return it.blame->cure.empty() ? std::nullopt
                                                    : std::optional<std::string_view>(it.blame->cure);
                    }),
              field("is_slip", "The cure has the key's own digits, with another sign or the point moved.",
                    [](const Excess& it) { return it.blame->is_slip; }),
          },
      .locate = hook<Excess>([](const Excess& it) { return facts::place_of_input(it.suspect()); }),
      .transient = true,
  };
  return type;
}

namespace {

Maybe<Excess> excess_of(const Measurement& it, Context& context, double low, double high) {
  const drive::Reading& reading = it.taken_in->reading();
  if (reading.cause != nullptr) return {Unknown{reading.cause}};
  const std::optional<double> value = it.taken_in->value(*it.gauge, it.end);
  if (!value || !(*value < low || *value > high) || std::isnan(low) || std::isnan(high)) return {Absent{}};
  for (const drive::Gap& gap : reading.gaps) {
    if ((gap.parts & it.gauge->parts) != 0) return {Unknown{gap.what}};
  }
  const drive::Blame& blame = it.taken_in->blame(*it.gauge, it.end, low, high, context);
  facts::leave_trail(blame.suspects, context);
  return {wrap(context, Excess{*value, &blame})};
}

}  // namespace

template <>
const ObjectType& object_type<Measurement>() {
  static const ObjectType type{
      .name = "measurement",
      .doc =
          "One result of the test drive. It stands in for its value. Being past a limit is unknown where "
          "something that the drive leaves out may be why.",
      .fields =
          {
              field("value", "From -1e9 to 1e9; absent where the car is too broken to measure it.",
                    [](const Measurement& it, Context& context) -> Maybe<double> {
                      if (const model::Cause cause = it.taken_in->reading().cause) return {Unknown{cause}};
                      if (context.is_tracing)
                        facts::leave_trail(drive::inputs_of(it.taken_in->with_inputs(), *it.gauge, it.end),
                                           context);
                      const std::optional<double> value = it.taken_in->value(*it.gauge, it.end);
                      return {value ? Value(*value) : Absent{}};
                    }),
              field("under", "Absent unless the value is under this limit.",
                    [](const Measurement& it, Context& context, double low) {
                      return excess_of(it, context, low, INFINITY);
                    }),
              field("over", "Absent unless it is over this one.",
                    [](const Measurement& it, Context& context, double high) {
                      return excess_of(it, context, -INFINITY, high);
                    }),
              field("beyond", "Absent unless it is further from 0 than this, either way.",
                    [](const Measurement& it, Context& context, double most) {
                      return excess_of(it, context, -most, most);
                    }),
          },
      .as_number = "value",
      .transient = true,
  };
  return type;
}

namespace {

/// A field has no state of its own, so each gauge gets a function by its place in the table.
template <size_t... index>
std::vector<Field> with_car_gauges(std::vector<Field> fields, std::index_sequence<index...> /*indices*/) {
  (fields.push_back(
       field(drive::car_gauges()[index].name, drive::car_gauges()[index].doc,
             [](const facts::Drive& it, Context& context) {
               return Measurement{&facts::test_drive(*it.car, context), &drive::car_gauges()[index]};
             })),
   ...);
  return fields;
}

template <size_t... index>
std::vector<Field> with_axle_gauges(std::vector<Field> fields, std::index_sequence<index...> /*indices*/) {
  (fields.push_back(
       field(drive::axle_gauges()[index].name, drive::axle_gauges()[index].doc,
             [](const DrivenAxle& it, Context& context) {
               return Measurement{&facts::test_drive(*it.car, context), &drive::axle_gauges()[index], it.end};
             })),
   ...);
  return fields;
}

}  // namespace

template <>
const ObjectType& object_type<DrivenAxle>() {
  static const ObjectType type{
      .name = "drive_axle",
      .doc = "The front or the rear of a car on its test drive.",
      .fields =
          with_axle_gauges({field("name", "front or rear.", [](const DrivenAxle& it) { return it.name(); })},
                           std::make_index_sequence<drive::axle_gauge_count>()),
      .name_of = hook<DrivenAxle>([](const DrivenAxle& it) { return it.name(); }),
      .transient = true,
  };
  return type;
}

template <>
const ObjectType& object_type<facts::Drive>() {
  using facts::Drive;
  static const ObjectType type{
      .name = "drive",
      .doc = "A test drive in a small model of the game's physics.",
      .fields = with_car_gauges(
          {
              field("front", "The front axle.",
                    [](const Drive& it) {
                      return DrivenAxle{it.car, drive::front};
                    }),
              field("rear", "The rear axle.",
                    [](const Drive& it) {
                      return DrivenAxle{it.car, drive::rear};
                    }),
              field("axles", "Both.",
                    [](const Drive& it) {
                      return std::vector<DrivenAxle>{{it.car, drive::front}, {it.car, drive::rear}};
                    }),
              field("left_out", "What the car has and the model lacks, such as \"an electric motor\".",
                    [](const Drive& it, Context& context) {
                      std::vector<std::string_view> names;
                      for (const drive::Gap& gap : facts::test_drive(*it.car, context).reading().gaps)
                        names.emplace_back(gap.what);
                      return names;
                    }),
          },
          std::make_index_sequence<drive::car_gauge_count>()),
      .transient = true,
  };
  return type;
}

}  // namespace scrutineer::expr
