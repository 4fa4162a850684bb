#include "car/drive/blame.hpp"

#include <algorithm>
#include <cmath>

#include "car/drive/usual.hpp"
#include "core/format.hpp"
#include "core/text.hpp"

namespace scrutineer::drive {
namespace {

constexpr size_t most_attempts = 60;
constexpr double some_length = 0.25;

// How unusual a number is, in powers of ten.
constexpr double oddness_of_sign = 0.7;
constexpr double oddness_of_zero = 1.5;
constexpr double oddness_of_absence = 0.6;
constexpr double oddness_of_lut = 0.3;
constexpr double noticeable = 0.5;

using Numbers = std::vector<double>;

struct Attempt {
  const Input* input = nullptr;
  Numbers numbers;
  double gain = 0;
  bool is_slip = false;
};

double oddness(double value, double usual) {
  if (usual == 0) return 0;
  if (value == 0) return oddness_of_zero;
  return std::abs(std::log10(std::abs(value / usual))) + (value * usual < 0 ? oddness_of_sign : 0);
}

/// A part of a point can have either sign or be 0, so a point goes by its size, and by any part that is too
/// big.
double oddness(const Numbers& value, const Numbers& usual) {
  if (value.size() == 1) return oddness(value[0], usual[0]);
  constexpr double small_length = 0.1;
  double odd = oddness(std::hypot(value[0], value[1], value[2]), std::hypot(usual[0], usual[1], usual[2]));
  for (size_t axis = 0; axis < value.size(); ++axis)
    odd = std::max(odd, std::log10(std::abs(value[axis]) / std::max(std::abs(usual[axis]), small_length)));
  return odd;
}

Numbers usual_for(const Input& input, size_t count) {
  if (input.neutral) return {*input.neutral};
  Numbers usual = input.script == nullptr
                      ? Numbers()
                      : usual_numbers(input.script->file.name(), input.section_name, input.name);
  // What the sample car lacks is a link's point, or a factor.
  if (usual.size() != count) usual.assign(count, count == 1 ? 0 : some_length);
  return usual;
}

/// Without a cure to confirm it. Sound cars have many a 0, and many a number far from the sample car's.
double suspicion(const Input& input) {
  if (input.curve != nullptr || input.neutral) return std::max(noticeable, oddness(input.strength, 1));
  if (input.key == nullptr) return input.section == nullptr ? 2 * oddness_of_absence : oddness_of_absence;
  Numbers value(input.numbers.begin(), input.numbers.end());
  if (value.empty() && input.key->number()) value = {input.key->number().value_or(0)};
  if (value.empty()) return noticeable;
  if (value == Numbers{0}) return 0;
  const Numbers usual = usual_for(input, value.size());
  const bool lost_sign = value.size() == 1 && value[0] < 0 && usual[0] >= 0 && !input.is_signed;
  return std::max(oddness(value, usual) / 2, lost_sign ? oddness_of_sign : 0);
}

void add_attempts(const Input& input, std::vector<Attempt>& attempts) {
  const Numbers written(input.numbers.begin(), input.numbers.end());
  if (written.empty()) return;
  Numbers usual = usual_for(input, written.size());
  if (input.is_signed && written[0] < 0) usual[0] = -usual[0];
  const double odd = oddness(written, usual);
  if (input.neutral) return attempts.push_back({&input, usual, std::max(odd, oddness_of_lut)});
  const auto slip = [&](size_t first, size_t count, double factor) {
    Numbers meant = written;
    for (double& number : std::span(meant).subspan(first, count)) number *= factor;
    // Without a usual value to go by, a slip is still tried, after the likelier ones.
    const bool is_open = factor < 0 ? input.is_signed : factor < 1 && usual == Numbers{0};
    const double gain = odd - oddness(meant, usual);
    if (meant != written && (gain > noticeable || is_open))
      attempts.push_back({&input, meant, std::max(gain, 0.0) - (count < written.size() ? 0.01 : 0), true});
  };
  for (const double factor : {-1.0, 1e-3, 1e-2, 0.1, 1e-4, 1e-5, 1e-6, 10.0, 100.0, 1000.0}) {
    if (written.size() > 1 && factor > 0) slip(0, written.size(), factor);
    for (size_t index = 0; index < written.size(); ++index) slip(index, 1, factor);
  }
  // A link's point can be of a usual size and still in the wrong place.
  const bool is_link = (input.part & part::links) != 0 && written.size() == 3;
  if ((odd <= noticeable && !is_link) || usual == Numbers(3, some_length)) return;
  attempts.push_back({&input, usual, odd - noticeable});
  if (input.is_signed) attempts.push_back({&input, {-usual[0]}, odd - noticeable});
}

std::string as_written(const Numbers& numbers) {
  std::vector<std::string> parts;
  parts.reserve(numbers.size());
  for (const double number : numbers)
    parts.push_back(format_number(parse_number(formatted("{:.9g}", number)).value_or(number)));
  return join(parts, ",");
}

}  // namespace

std::vector<const Input*> inputs_of(const Reading& reading, const Gauge& gauge, size_t end) {
  std::vector<const Input*> inputs;
  for (const Input& input : reading.inputs) {
    if ((input.part & gauge.parts) != 0 && (!gauge.keeps_to_axle || input.end.value_or(end) == end))
      inputs.push_back(&input);
  }
  return inputs;
}

Blame find_blame(Reading& reading, const Gauge& gauge, size_t end, double low, double high) {
  const std::vector<const Input*> inputs = inputs_of(reading, gauge, end);
  std::vector<Attempt> attempts;
  for (const Input* input : inputs) add_attempts(*input, attempts);
  std::ranges::stable_sort(attempts, std::ranges::greater(), [](const Attempt& attempt) {
    return std::isfinite(attempt.gain) ? attempt.gain : 0;
  });
  for (Attempt& attempt : std::span(attempts).first(std::min(attempts.size(), most_attempts))) {
    std::ranges::swap_ranges(attempt.numbers, attempt.input->numbers);
    const std::optional<double> value = gauge.read(Trial(reading.vehicle), end);
    std::ranges::swap_ranges(attempt.numbers, attempt.input->numbers);
    if (value && *value >= low && *value <= high)
      return {{attempt.input}, attempt.input->neutral ? "" : as_written(attempt.numbers), attempt.is_slip};
  }
  std::vector<Attempt> odd;
  for (const Input* input : inputs) {
    if (const double score = suspicion(*input); score >= noticeable)
      odd.push_back({.input = input, .gain = score});
  }
  std::ranges::stable_sort(odd, std::ranges::greater(), &Attempt::gain);
  Blame blame;
  for (const Attempt& attempt : odd) {
    if (attempt.gain + oddness_of_lut >= odd.front().gain) blame.suspects.push_back(attempt.input);
  }
  if (odd.empty()) blame.suspects = inputs;
  return blame;
}

}  // namespace scrutineer::drive
