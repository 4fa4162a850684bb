#include "csp/language/expansion.hpp"

#include <algorithm>
#include <iterator>
#include <unordered_map>
#include <unordered_set>

#include "core/format.hpp"
#include "csp/limits.hpp"

namespace scrutineer::csp {
namespace {

constexpr char ticket_mark = '\x02';
/// Three dots and the one character for them are both this long.
constexpr size_t dots = 3;

bool wants_number(std::string_view name) { return name.ends_with("_...") || name.ends_with("_\xE2\x80\xA6"); }

/// The map's order is the text order of the tickets, in which CSP gives out the numbers.
void number_keys(Keys& keys) {
  std::vector<Keys::node_type> waiting;
  for (auto key = keys.begin(); key != keys.end();) {
    const auto current = key++;
    if (current->first.find(ticket_mark) != std::string::npos) waiting.push_back(keys.extract(current));
  }
  std::unordered_map<std::string, size_t> counters;
  for (Keys::node_type& key : waiting) {
    const std::string stem = key.key().substr(0, key.key().find(ticket_mark));
    do {
      key.key() = stem + std::to_string(counters[stem]++);
    } while (keys.contains(key.key()));
    keys.insert(std::move(key));
  }
}

template <typename T>
void append(std::vector<T>& to, std::vector<T>& from) {
  std::ranges::move(from, std::back_inserter(to));
}

void merge(Section& into, Section& later) {
  for (auto& [name, key] : later.keys) into.keys[name] = std::move(key);
  append(into.standards, later.standards);
  append(into.arguments, later.arguments);
  append(into.problems, later.problems);
  into.unexpanded = into.unexpanded || later.unexpanded;
}

}  // namespace

bool Section::active() const {
  const Key* key = find_key(keys, "ACTIVE");
  return key == nullptr || is_true(key->value);
}

void stop_at_limit(const Origin& origin, size_t limit, std::string_view of_what) {
  throw Stop{{.kind = ProblemKind::limit, .origin = origin, .detail = formatted("{} {}", limit, of_what)}};
}

void Budget::spend(size_t work, const Origin& origin) {
  constexpr size_t car_limit = limits::work * limits::configs_of_work;
  if ((of_config_ += work) > limits::work) stop_at_limit(origin, limits::work, "steps of expansion");
  if (of_config_ > limits::usual_work && (of_car_ += work) > car_limit)
    stop_at_limit(origin, car_limit, "steps of expansion in one car");
}

std::string with_ticket(std::string key, size_t& next_ticket) {
  if (wants_number(key)) key.replace(key.size() - dots, dots, ticket_mark + std::to_string(next_ticket++));
  return key;
}

std::vector<Section> number_and_merge(std::vector<Section> ended) {
  std::unordered_set<std::string> spelt_out;
  for (const Section& section : ended) spelt_out.insert(section.name);
  std::unordered_map<std::string, size_t> counters;
  std::unordered_map<std::string, size_t> places;
  std::vector<Section> merged;
  for (Section& section : ended) {
    if (wants_number(section.name)) {
      const std::string stem = section.name.substr(0, section.name.size() - dots);
      do {
        section.name = stem + std::to_string(counters[stem]++);
      } while (spelt_out.contains(section.name));
    }
    if (const auto [place, is_new] = places.try_emplace(section.name, merged.size()); is_new) {
      merged.push_back(std::move(section));
    } else {
      merge(merged[place->second], section);
    }
  }
  for (Section& section : merged) number_keys(section.keys);
  return merged;
}

}  // namespace scrutineer::csp
