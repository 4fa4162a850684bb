#include <algorithm>

#include "asset/numbered_name.hpp"
#include "car/facts/assign.hpp"
#include "car/facts/numeral_facts.hpp"
#include "car/facts/types.hpp"
#include "car/schema/schema.hpp"
#include "core/format.hpp"
#include "core/text.hpp"
#include "ini/formats/number.hpp"

namespace scrutineer::expr {

using facts::binding_of;
using facts::Span;
using model::Key;
using model::Script;
using model::Section;
using Text = std::string_view;

namespace {

std::optional<Text> unless_empty(Text text) { return text.empty() ? std::nullopt : std::optional(text); }

const model::File* file_of(const Key& key) { return &key.section->script->file; }

std::vector<double> numbers_of(Text value) {
  std::vector<double> numbers;
  numbers.reserve(3);
  while (!value.empty()) {
    const Text piece = value.substr(0, value.find(','));
    if (const auto number = formats::leading_number(piece)) numbers.push_back(number->value);
    value.remove_prefix(std::min(value.size(), piece.size() + 1));
  }
  return numbers;
}

const schema::KeySchema& row_of(const Key& key, const Context& context) {
  static const schema::KeySchema none;
  const schema::KeySchema* row = binding_of(context).of(key).row;
  return row != nullptr ? *row : none;
}

/// The scale that judges the key, if the game gets to it.
const schema::Scale* scale_of(const Key& key, const Context& context) {
  const schema::Binding& binding = binding_of(context);
  const schema::KeySchema& row = row_of(key, context);
  const bool is_read = key.live() && binding.in_use(*key.section) &&
                       row.is_in_version(binding.by_script.at(key.section->script)->version);
  return is_read ? row.scale_of(key.name()) : nullptr;
}

/// Each repeat passes its paste on to the next few, which keeps a long one linear.
constexpr size_t paste_reach = 16;

std::vector<const Section*> pasted_with(const Section& section) {
  std::vector<const Section*> others;
  if (section.replaced_by == nullptr) return others;
  const std::span<const Section> all = section.script->sections;
  for (const Section& next : all.subspan(section.replaced_by - all.data() + 1)) {
    if (next.replaces == nullptr || others.size() == paste_reach) break;
    others.push_back(next.replaces);
  }
  return others;
}

std::vector<const Key*> pasted_with(const Key& key) {
  std::vector<const Key*> others;
  for (const Key& next : key.section->keys.subspan(&key - key.section->keys.data() + 1)) {
    if (key.live() || next.live() || others.size() == paste_reach) break;
    others.push_back(&next);
  }
  return others;
}

}  // namespace

template <>
const ObjectType& object_type<Script>() {
  static const ObjectType type{
      .name = "script",
      .doc = "An INI file.",
      .fields =
          {
              field("name", "In lower case.",
                    [](const Script& script) { return Lowered{script.file.name()}; }),
              field("file", "Its file.", [](const Script& script) { return &script.file; }),
              field("dialect", "game, or patch for Custom Shaders Patch.",
                    [](const Script& script) {
                      return Text(script.dialect == Script::Dialect::game ? "game" : "patch");
                    }),
              field("sections", "All of them, those that the game drops included.",
                    [](const Script& script) { return pointers(script.sections); }),
              field("irregular_sections",
                    "Those that are repeated, near-misses of a known name, or made by stray brackets.",
                    [](const Script& script, Context& context) {
                      return pointers(script.sections, [&](const Section& section) {
                        return !section.lost && (section.replaced_by != nullptr || !section.plain_header ||
                                                 !binding_of(context).of(section).meant.empty());
                      });
                    }),
              field("irregular_keys",
                    "In sections that the game reads: repeats, and near-misses of a known name.",
                    [](const Script& script, Context& context) {
                      return binding_of(context).irregular_keys(script);
                    }),
              field("ignored_lines",
                    "Keys above the first section, and text that is no key, header or comment.",
                    [](const Script& script) {
                      std::vector<Span> lines;
                      for (const formats::IniLine* line : script.ignored_lines)
                        lines.push_back({&script.file, trim(line->text)});
                      return lines;
                    }),
              field("unread", "From the byte at which the game stops reading; absent if it reads all.",
                    [](const Script& script) {
                      return script.unread.empty() ? std::nullopt
                                                   : std::optional(Span{&script.file, script.unread});
                    }),
              field("unread_sections", "The sections past that byte.",
                    [](const Script& script) {
                      return pointers(script.sections, [](const Section& section) { return section.lost; });
                    }),
              field("unread_keys", "The keys past that byte.",
                    [](const Script& script) {
                      return pointers(script.keys(), [&](const Key& key) {
                        return key.lost && key.line->number != key.section->line->number;
                      });
                    }),
              field("premature_keys",
                    "Keys that are not 0, and that the game reads only with a higher VERSION.",
                    [](const Script& script, Context& context) {
                      return binding_of(context).premature_keys(script);
                    }),
              field("zeros", "The first run of four or more zero bytes.",
                    [](const Script& script) {
                      const Text run = formats::zero_run(script.file.text().value_or(""));
                      return run.empty() ? std::nullopt : std::optional(Span{&script.file, run});
                    }),
              field("control_bytes", "How many bytes are control codes, apart from zero, tab and line ends.",
                    [](const Script& script) {
                      return formats::count_control_bytes(script.file.text().value_or(""));
                    }),
              field("bare_returns", "Carriage returns that end a line with no line feed.",
                    [](const Script& script) {
                      size_t count = 0;
                      for (const Section& section : script.sections)
                        count += std::ranges::count(trim_right(section.line->text), '\r');
                      return count;
                    }),
          },
      .name_of = hook<Script>([](const Script& script) { return script.file.name(); }),
      .locate = hook<Script>([](const Script& script) { return script.file.location(); }),
      .container = hook<Script>([](const Script& script) { return object(&script.file); }),
      .near_miss = hook<Script>([](const Script& script, Context& context, Text name) {
        return object(binding_of(context).near_miss(script, name));
      }),
      .assign = facts::assign_in_script,
      .folds_case = true,
  };
  return type;
}

template <>
const ObjectType& object_type<Section>() {
  static const ObjectType type{
      .name = "section",
      .doc = "A section of an INI file. A name in capitals is one of its keys: `MIN` is `key(\"MIN\")`.",
      .fields =
          {
              field("name", "What stands between the brackets.",
                    [](const Section& section) { return section.name(); }),
              field("index", "The number that its name ends in.",
                    [](const Section& section) { return section.index(); }),
              field("script", "Its INI file.", [](const Section& section) { return section.script; }),
              field("line", "Its header's line number.",
                    [](const Section& section) { return section.line->number; }),
              field("header", "The name, as a place.",
                    [](const Section& section) {
                      return Span{&section.script->file, section.name()};
                    }),
              field("keys", "All that are written in it.",
                    [](const Section& section) { return pointers(section.keys); }),
              field("key", "The key of that name whose value the game uses.",
                    [](const Section& section, Context& context, Text name) {
                      const Key* key = section.find(name);
                      return Maybe<Key>{key != nullptr ? object(key) : context.miss(object(&section), name)};
                    }),
              field("known", "A schema describes it.",
                    [](const Section& section, Context& context) {
                      return binding_of(context).of(section).known;
                    }),
              field("in_use", "It is known, and the game gets to read it.",
                    [](const Section& section, Context& context) {
                      return binding_of(context).in_use(section);
                    }),
              field("meant", "The known name that it is a near-miss of.",
                    [](const Section& section, Context& context) {
                      return unless_empty(binding_of(context).of(section).meant);
                    }),
              field("plain_header", "Its brackets are not part of a comment or a value.",
                    [](const Section& section) { return section.plain_header; }),
              field("interrupts", "For stray brackets, the section above them.",
                    [](const Section& section) { return section.interrupts; }),
              field("pasted_with", "If it is repeated: the next few sections that the same block repeats.",
                    [](const Section& section) { return pasted_with(section); }),
              field("replaced_by", "The later section of the same name, which empties it.",
                    [](const Section& section) { return section.replaced_by; }),
          },
      .name_of = hook<Section>([](const Section& section) { return section.name(); }),
      .locate = hook<Section>([](const Section& section) {
        return section.script->file.location(section.name(), section.line->number);
      }),
      .container = hook<Section>([](const Section& section) { return object(section.script); }),
      .near_miss = hook<Section>([](const Section& section, Context& context, Text name) {
        return object(binding_of(context).near_miss(section, name));
      }),
      .assign = facts::assign_in_section,
      .capitals = "key",
  };
  return type;
}

template <>
const ObjectType& object_type<Key>() {
  static const ObjectType type{
      .name = "key",
      .doc = "A line `NAME=value`. It stands in for its number or its text, whichever is needed.",
      .fields =
          {
              field("name", "All before the `=`, spaces included.",
                    [](const Key& key) { return key.name(); }),
              field("index", "The number that its name ends in.",
                    [](const Key& key) { return model::split_index(key.name()).index; }),
              field("text", "The value, up to any `;`.", [](const Key& key) { return key.value(); }),
              field("number", "The value's leading number; 0 if it is empty.",
                    [](const Key& key) { return key.number(); }),
              field("numeral", "How that number is written; absent if the value starts with none.",
                    [](const Key& key) { return formats::read_numeral(key.value()); }),
              field("numbers", "The numbers of a comma-separated value.",
                    [](const Key& key) { return numbers_of(key.value()); }),
              field("section", "The section that it lands in.", [](const Key& key) { return key.section; }),
              field("script", "Its INI file.", [](const Key& key) { return key.section->script; }),
              field("line", "Its line number.", [](const Key& key) { return key.line->number; }),
              field("name_span", "The name, as a place.",
                    [](const Key& key) {
                      return Span{file_of(key), key.name()};
                    }),
              field("value_span", "The value, as a place.",
                    [](const Key& key) {
                      return Span{file_of(key), key.value()};
                    }),
              field("pair_span", "From the name to the end of the value.",
                    [](const Key& key) {
                      return Span{file_of(key),
                                  Text(key.name().data(), key.value().data() + key.value().size())};
                    }),
              field(
                  "belongs_above", "Stray brackets took it from a section that would have used it.",
                  [](const Key& key, Context& context) { return binding_of(context).of(key).belongs_above; }),
              field("known", "A schema describes it.",
                    [](const Key& key, Context& context) { return binding_of(context).of(key).known; }),
              field("meant", "The known name that it is a near-miss of.",
                    [](const Key& key, Context& context) {
                      return unless_empty(binding_of(context).of(key).meant);
                    }),
              field(
                  "means", "What its schema says that it is.",
                  [](const Key& key, Context& context) { return unless_empty(row_of(key, context).means); }),
              field("unit", "Its unit, likewise.",
                    [](const Key& key, Context& context) { return unless_empty(row_of(key, context).unit); }),
              field("since", "The file's first version in which the game reads it.",
                    [](const Key& key, Context& context) { return row_of(key, context).since_version; }),
              field("range_name",
                    "If it has a range and is in use: the family and the name of its `[usual]` entry.",
                    [](const Key& key, Context& context) -> std::optional<std::string> {
                      const schema::Scale* scale = scale_of(key, context);
                      if (scale == nullptr) return std::nullopt;
                      const schema::BoundScript& bound =
                          *binding_of(context).by_script.at(key.section->script);
                      return formatted("{} {}", bound.schema->family, scale->name);
                    }),
              field("judged_numbers",
                    "Then: those of its numbers that are possible, without a sign that is free.",
                    [](const Key& key, Context& context) {
                      std::vector<double> numbers;
                      const schema::Scale* scale = scale_of(key, context);
                      if (scale == nullptr) return numbers;
                      std::vector<double> written = numbers_of(key.value());
                      if (!row_of(key, context).is_vector() && written.size() > 1) written.resize(1);
                      for (const double number : written) {
                        if (scale->is_possible(number)) numbers.push_back(scale->judged(number));
                      }
                      return numbers;
                    }),
              field("pasted_with", "If it is a repeat: the next few repeats that directly follow it.",
                    [](const Key& key) { return pasted_with(key); }),
              field("overruled_by", "The other key of its name whose value the game uses.",
                    [](const Key& key) { return key.live() ? nullptr : key.winner; }),
          },
      .name_of = hook<Key>([](const Key& key) { return key.name(); }),
      .locate = hook<Key>([](const Key& key) {
        return file_of(key)->location(key.value().empty() ? key.name() : key.value(), key.line->number);
      }),
      .identity =
          hook<Key>([](const Key& key) { return formatted("{}/{}", key.section->name(), key.name()); }),
      .container = hook<Key>([](const Key& key) { return object(key.section); }),
      .as_number = "number",
      .as_text = "text",
  };
  return type;
}

}  // namespace scrutineer::expr
