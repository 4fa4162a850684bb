#include <algorithm>

#include "asset/content.hpp"
#include "asset/facts.hpp"
#include "core/format.hpp"
#include "core/path.hpp"
#include "core/text.hpp"
#include "core/utf8.hpp"
#include "io/byte_reader.hpp"

namespace scrutineer::expr {

using facts::Span;
using formats::Image;
using model::File;
using Text = std::string_view;

namespace {

std::optional<uint64_t> riff_size(io::Source& source) {
  constexpr uint64_t header_bytes = 8;
  io::ByteReader reader(source);
  if (source.size() < header_bytes || reader.bytes(4) != "RIFF") return std::nullopt;
  return header_bytes + reader.read<uint32_t>();
}

std::optional<uint32_t> bank_format(io::Source& source) {
  constexpr uint64_t header_bytes = 24;
  io::ByteReader reader(source);
  if (source.size() < header_bytes || reader.bytes(4) != "RIFF") return std::nullopt;
  reader.bytes(4);
  if (reader.bytes(8) != "FEV FMT " || reader.read<uint32_t>() < 4) return std::nullopt;
  return reader.read<uint32_t>();
}

struct Damage {
  const File* file = nullptr;
  ReadError error;
};

/// A file that cannot be read at all has a `problem` instead.
std::optional<Damage> damage_of(const File& file, Text kind) {
  const auto attempt = [&](const auto& refuse) -> std::optional<Damage> {
    try {
      refuse();
    } catch (const ReadError& error) {
      return Damage{&file, error};
    }
    return std::nullopt;
  };
  if (kind == "text") return attempt([&] { formats::refuse_damaged_text(file.text().value_or("")); });
  const auto judge = [&](io::Source& source) {
    return attempt([&] { formats::refuse_wrong_content(source, kind); });
  };
  return file.read(judge).value_or(std::nullopt);
}

Location location_at(const File& file, std::optional<uint64_t> offset) {
  // A file that has a problem yields its text only if that was read before, as a JSON file's is.
  const std::optional<Text> text = offset ? file.text() : std::nullopt;
  if (text && !text->empty())
    return file.location(text->substr(std::min<size_t>(*offset, text->size() - 1), 1));
  Location location = file.location();
  location.offset = offset;
  return location;
}

Span whole_line(const Span& span) {
  const Text text = span.file->text().value_or(span.text);
  const auto at = static_cast<size_t>(span.text.data() - text.data());
  const size_t begin = at == 0 ? 0 : text.rfind('\n', at - 1) + 1;
  return {span.file, text.substr(begin, std::min(text.find('\n', at), text.size() - 1) + 1 - begin)};
}

}  // namespace

template <>
const ObjectType& object_type<Damage>() {
  static const ObjectType type{
      .name = "damage",
      .doc = "What is wrong with a file's content, and where.",
      .fields = {field("text", "As a clause: it is empty.",
                       [](const Damage& damage) { return std::string(damage.error.what()); })},
      .locate =
          hook<Damage>([](const Damage& damage) { return location_at(*damage.file, damage.error.offset); }),
      .as_text = "text",
      .transient = true,
  };
  return type;
}

template <>
const ObjectType& object_type<File>() {
  static const ObjectType type{
      .name = "file",
      .doc =
          "A file of the car, loose or inside data.acd. `find` matches its path, or its name in a data "
          "folder.",
      .fields =
          {
              field("name", "Without its folder.", [](const File& file) { return file.name(); }),
              field("path", "From the car's folder, in lower case.",
                    [](const File& file) { return file.folded_path(); }),
              field("folder", "The path of its folder.",
                    [](const File& file) { return parent_path(file.path()); }),
              field("stem", "The name without its extension.",
                    [](const File& file) { return file_stem(file.name()); }),
              field("extension", "In lower case, without the dot.",
                    [](const File& file) { return Lowered{written_extension(file.name())}; }),
              field("size", "In bytes.", [](const File& file) { return file.size(); }),
              field("packed", "It is inside data.acd.", [](const File& file) { return file.packed(); }),
              field("untracked", "With --staged: Git neither tracks nor ignores it.",
                    [](const File& file) { return file.untracked; }),
              field("lfs_pointer", "It is a Git LFS pointer.",
                    [](const File& file) { return file.is_lfs_pointer(); }),
              field("problem", "Why it cannot be read, with the byte offset.",
                    [](const File& file) -> std::optional<std::string> {
                      const std::optional<ReadError>& problem = file.problem();
                      if (!problem) return std::nullopt;
                      return problem->offset ? formatted("{}, at byte {}", problem->what(), *problem->offset)
                                             : problem->what();
                    }),
              field("damage_as",
                    "Why it is no sound text, script, image, launcher image, sound bank, model, animation, "
                    "ZIP or other.",
                    [](const File& file, Context& context, Text kind) {
                      const std::optional<Damage> damage = damage_of(file, kind);
                      return facts::unknown_or(file.is_lfs_pointer() ? file.cause() : nullptr, context,
                                               damage);
                    }),
              field("image", "Its header, read as an image.",
                    [](const File& file) {
                      return model::Loaded<Image>{file.image(), file.cause()};
                    }),
              field("riff_size",
                    "The bytes that its header gives it, if it is a RIFF file such as a sound bank.",
                    [](const File& file, Context& context) {
                      const std::optional<uint64_t> size = file.read(riff_size).value_or(std::nullopt);
                      return facts::unknown_or(file.cause(), context, size);
                    }),
              field("bank_format", "The version of its format, if it is an FMOD sound bank.",
                    [](const File& file, Context& context) {
                      const std::optional<uint32_t> format = file.read(bank_format).value_or(std::nullopt);
                      return facts::unknown_or(file.cause(), context, format);
                    }),
              field("contents", "Its whole text.",
                    [](const File& file, Context& context) {
                      const Text text = file.text().value_or("");
                      return facts::unknown_or(file.cause(), context, Span{&file, text});
                    }),
              field("newline", "The line end that it uses.",
                    [](const File& file) {
                      return Text(file.text().value_or("").find("\r\n") == Text::npos ? "\n" : "\r\n");
                    }),
              field("text_digest", "A hash of its text, carriage returns aside.",
                    [](const File& file, Context& context) {
                      const uint64_t hash = stable_hash(replace_all(file.text().value_or(""), "\r", ""));
                      return facts::unknown_or(file.cause(), context, formatted("{:016x}", hash));
                    }),
          },
      .name_of =
          hook<File>([](const File& file) { return file.in_data() ? file.name() : Text(file.path()); }),
      .locate = hook<File>([](const File& file) {
        return location_at(file, file.problem() ? file.problem()->offset : std::nullopt);
      }),
      .folds_case = true,
  };
  return type;
}

template <>
const ObjectType& object_type<Span>() {
  static const ObjectType type{
      .name = "span",
      .doc = "A stretch of a text file, for `at` and `fix.replace`.",
      .fields =
          {
              field("text", "Its bytes.", [](const Span& span) { return span.text; }),
              field("file", "The file that it is in.", [](const Span& span) { return span.file; }),
              field("line", "Its first line's number.",
                    [](const Span& span) { return span.file->location(span.text).line; }),
              field("whole_line", "The line that it starts on, with the line end.",
                    [](const Span& span) { return whole_line(span); }),
              field(
                  "line_start", "The empty place at the start of that line.",
                  [](const Span& span) {
                    const Text line = whole_line(span).text;
                    return Span{span.file, line.substr(line.starts_with(utf8_bom) ? utf8_bom.size() : 0, 0)};
                  }),
              field("line_end", "The empty place before that line's end.",
                    [](const Span& span) {
                      const Text line = whole_line(span).text;
                      return Span{span.file, line.substr(line.find_last_not_of("\r\n") + 1, 0)};
                    }),
              field("part", "The first place in it that reads so.",
                    [](const Span& span, Text wanted) -> std::optional<Span> {
                      const size_t at = span.text.find(wanted);
                      if (at == Text::npos) return std::nullopt;
                      return Span{span.file, span.text.substr(at, wanted.size())};
                    }),
              field("head", "Its first so many bytes.",
                    [](const Span& span, double count) {
                      return Span{
                          span.file,
                          span.text.substr(0, count >= 1 ? static_cast<size_t>(std::min(count, 1e9)) : 0)};
                    }),
              field("utf16", "It is encoded as UTF-16.",
                    [](const Span& span) { return looks_like_utf16(span.text); }),
              field("as_utf8", "Its text converted from UTF-16 or Windows-1252.",
                    [](const Span& span) { return to_utf8(span.text); }),
          },
      .locate = hook<Span>([](const Span& span) { return span.file->location(span.text); }),
      .identity = hook<Span>([](const Span& span) { return shortened(span.text, 80); }),
      .container = hook<Span>([](const Span& span) { return object(span.file); }),
      .as_text = "text",
      .transient = true,
  };
  return type;
}

template <>
const ObjectType& object_type<Image>() {
  static const ObjectType type{
      .name = "image",
      .doc = "The header of an image, whatever its file is called.",
      .fields =
          {
              field("format", "DDS, PNG, JPEG, BMP, GIF or TIFF; else empty.",
                    [](const Image& image) { return image.format; }),
              field("encoding", "Of a DDS: DXT1, BC7, 32-bit and so on.",
                    [](const Image& image) { return Text(image.encoding); }),
              field("width", "Of a DDS or PNG, in pixels; else 0.",
                    [](const Image& image) { return image.width; }),
              field("height", "Likewise.", [](const Image& image) { return image.height; }),
              field("problem", "Why the header cannot be right.",
                    [](const Image& image) {
                      return image.problem.empty() ? std::nullopt : std::optional<Text>(image.problem);
                    }),
          },
      .as_text = "format",
  };
  return type;
}

}  // namespace scrutineer::expr
