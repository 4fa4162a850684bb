#include "engine/toml.hpp"

// toml++ 3.3 asserts things that bad input breaks, such as that a key follows `[`, and only then reports
// the error. A failed assertion aborts, and under NDEBUG it becomes an assumption for the optimiser.
#undef NDEBUG
#define TOML_ASSERT(condition) static_cast<void>(0)
#define TOML_ENABLE_FORMATTERS 0
#include <toml++/toml.h>

#include <algorithm>

#include "core/errors.hpp"
#include "core/format.hpp"
#include "core/suggest.hpp"
#include "core/text.hpp"

namespace scrutineer::engine {
namespace {

void convert(const toml::node& node, Toml& into, int depth) {
  constexpr int deepest = 16;
  if (depth > deepest) into.fail("the tables are nested too deeply.");
  const auto add = [&](std::string_view key, const toml::source_position& position, const toml::node& child) {
    convert(child,
            into.children.emplace_back(Toml{.key = std::string(key),
                                            .file = into.file,
                                            .line = static_cast<int>(position.line),
                                            .column = static_cast<int>(position.column)}),
            depth + 1);
  };
  if (const auto* table = node.as_table()) {
    std::vector<std::pair<const toml::key*, const toml::node*>> entries;
    for (const auto& [key, child] : *table) entries.emplace_back(&key, &child);
    std::sort(entries.begin(), entries.end(),
              [](const auto& a, const auto& b) { return a.first->source().begin < b.first->source().begin; });
    into.children.reserve(entries.size());
    for (const auto& [key, child] : entries) add(key->str(), key->source().begin, *child);
  } else if (const auto* array = node.as_array()) {
    into.kind = Toml::Kind::array;
    for (const toml::node& child : *array) add(into.key, child.source().begin, child);
  } else if (const auto* text = node.as_string()) {
    into.kind = Toml::Kind::text;
    into.string = text->get();
  } else if (const auto* flag = node.as_boolean()) {
    into.kind = Toml::Kind::boolean;
    into.numeric = flag->get() ? 1 : 0;
  } else if (node.is_number()) {
    into.kind = Toml::Kind::number;
    into.numeric = node.value_or(0.0);
  } else {
    into.fail("dates and times have no meaning here.");
  }
}

/// toml++ nests a table for each dot of a key, and would run out of stack freeing them.
void refuse_endless_keys(std::string_view file, std::string_view text) {
  constexpr long most_dots = 256;
  int number = 0;
  for (const std::string_view line : split(text, '\n')) {
    ++number;
    if (line.size() > most_dots && std::count(line.begin(), line.end(), '.') > most_dots) {
      Toml{.file = file, .line = number}.fail("the line has more than 256 dots. Split it.");
    }
  }
}

}  // namespace

Toml parse_toml(std::string_view file, std::string_view text) {
  refuse_endless_keys(file, text);
  Toml root{.file = file, .line = 1};
  try {
    convert(toml::parse(text), root, 0);
  } catch (const toml::parse_error& error) {
    throw UsageError(formatted("{}:{}: {}", file, error.source().begin.line, error.description()));
  }
  return root;
}

void Toml::fail(const std::string& message) const {
  throw UsageError(formatted("{}:{}: {}", file, line, message));
}

const std::string& Toml::text() const {
  if (kind != Kind::text) fail(key + " must be text in quotes.");
  return string;
}

double Toml::number() const {
  if (kind != Kind::number) fail(key + " must be a number.");
  return numeric;
}

bool Toml::boolean() const {
  if (kind != Kind::boolean) fail(key + " must be true or false.");
  return numeric != 0;
}

const std::vector<Toml>& Toml::table() const {
  if (kind != Kind::table) fail(key + " must be a table.");
  return children;
}

std::vector<const Toml*> Toml::items() const {
  if (kind != Kind::array) return {this};
  std::vector<const Toml*> list;
  list.reserve(children.size());
  for (const Toml& child : children) list.push_back(&child);
  return list;
}

const Toml* Toml::find(std::string_view name) const {
  for (const Toml& child : table()) {
    if (child.key == name) return &child;
  }
  return nullptr;
}

const Toml& Toml::required(std::string_view name) const {
  const Toml* child = find(name);
  if (child == nullptr) fail(formatted("{} needs the key {}.", key, name));
  return *child;
}

std::string Toml::text_or(std::string_view name, std::string_view fallback) const {
  const Toml* child = find(name);
  return child == nullptr ? std::string(fallback) : child->text();
}

void Toml::allow_only(std::initializer_list<std::string_view> names) const {
  for (const Toml& child : table()) {
    if (std::find(names.begin(), names.end(), child.key) != names.end()) continue;
    const std::string hint = did_you_mean(child.key, names);
    child.fail(
        formatted("{} is not a key here.{}", child.key,
                  hint.empty() ? " The keys are " + join({names.begin(), names.end()}, ", ") + "." : hint));
  }
}

}  // namespace scrutineer::engine
