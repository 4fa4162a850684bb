#include "lsp/message_reader.hpp"

#include <algorithm>
#include <charconv>
#include <utility>

#include "core/format.hpp"
#include "core/text.hpp"

namespace scrutineer::lsp {
namespace {

constexpr std::string_view length_name = "content-length:";
constexpr size_t longest_length_line = 64;

bool is_number(std::string_view text) { return !text.empty() && std::ranges::all_of(text, is_digit); }

/// Empty unless the JSON would cost far more memory than its size, or could not be walked by recursion.
std::string excess_of(std::string_view json) {
  size_t values = 0;
  size_t depth = 0;
  bool in_string = false;
  for (size_t at = 0; at < json.size(); ++at) {
    const char c = json[at];
    if (c == '"') in_string = !in_string;
    if (in_string) {
      at += c == '\\' ? 1 : 0;
    } else if ((c == '[' || c == '{') && ++depth > limits::json_depth) {
      return formatted("The message nests deeper than the limit of {}.", limits::json_depth);
    } else if (c == ',' && ++values >= limits::json_values) {
      return formatted("The message has more than the limit of {} values.", limits::json_values);
    } else if ((c == ']' || c == '}') && depth > 0) {
      --depth;
    }
  }
  return "";
}

}  // namespace

void MessageReader::feed(std::string_view bytes) { buffer_.erase(0, std::exchange(start_, 0)).append(bytes); }

void MessageReader::skip(size_t count) {
  start_ += count;
  searched_ = 0;
}

std::optional<size_t> MessageReader::find_length_line(size_t count) {
  const std::string_view text = unread().substr(0, count);
  for (size_t end = 0; (end = text.find('\n', searched_)) != npos;) {
    searched_ = end + 1;
    const size_t from = end - std::min(end, longest_length_line);
    const std::string_view tail = text.substr(from, end - from);
    const size_t after_colon = tail.rfind(':') + 1;
    if (after_colon < length_name.size() || !is_number(trim(tail.substr(after_colon)))) continue;
    const size_t name = after_colon - length_name.size();
    if (equals_ignoring_case(tail.substr(name, length_name.size()), length_name)) return from + name;
  }
  searched_ = text.size();
  return std::nullopt;
}

Message MessageReader::refuse(std::string problem) {
  state_ = State::lost;
  header_bytes_ = 0;
  length_.reset();
  return {.problem = std::move(problem)};
}

std::optional<Message> MessageReader::read_header() {
  while (state_ == State::header) {
    const size_t end = unread().find('\n');
    if (header_bytes_ + std::min(end, unread().size()) > limits::header_bytes)
      return refuse(formatted("The message's header is past the limit of {} bytes.", limits::header_bytes));
    if (end == npos) return std::nullopt;
    const std::string_view line = trim(unread().substr(0, end));
    const std::string_view name = line.substr(0, line.find(':'));
    if (line.empty() && header_bytes_ == 0) {
      skip(end + 1);
      continue;
    }
    if (line.empty() && !length_) return refuse("The message's header has no Content-Length.");
    if (!line.empty() && (name == line || name.find_first_of("{}[]\" ") != npos ||
                          (lower(line).find(length_name) != npos && lower(line).rfind(length_name) > 0)))
      return refuse("The message does not start with a header such as Content-Length: 2.");
    skip(end + 1);
    header_bytes_ += end + 1;
    if (line.empty()) state_ = State::body;
    if (!lower(line).starts_with(length_name)) continue;
    const std::string_view digits = trim(line.substr(length_name.size()));
    if (!is_number(digits)) return refuse("The message's Content-Length is not a whole number.");
    size_t length = npos;
    std::from_chars(digits.data(), digits.data() + digits.size(), length);
    if (length > limits::message_bytes)
      return refuse(formatted("The message is past the limit of {} MB.", limits::message_bytes >> 20));
    length_ = length;
  }
  return std::nullopt;
}

std::optional<Message> MessageReader::read_body() {
  const size_t length = length_.value_or(0);
  if (const std::optional<size_t> next_header = find_length_line(length)) {
    skip(*next_header);
    return refuse("The message is shorter than its Content-Length.");
  }
  if (unread().size() < length) return std::nullopt;
  const std::string_view body = unread().substr(0, length);
  if (std::string excess = excess_of(body); !excess.empty()) {
    skip(length);
    return refuse(std::move(excess));
  }
  // A length that is a little too great takes in the start of the next header, which must not be lost.
  const size_t last = body.find_last_of("}]");
  const std::string after = lower(trim(body.substr(last + 1)).substr(0, length_name.size()));
  if (last != npos && !after.empty() && length_name.starts_with(after)) {
    skip(last + 1);
    return refuse("The message is shorter than its Content-Length.");
  }
  skip(length);
  state_ = State::header;
  header_bytes_ = 0;
  length_.reset();
  return Message{.body = std::string(body)};
}

void MessageReader::find_next_message() {
  const std::optional<size_t> found = find_length_line(npos);
  if (found) state_ = State::header;
  skip(found.value_or(unread().size() - std::min(unread().size(), longest_length_line)));
}

std::optional<Message> MessageReader::next() {
  if (state_ == State::lost) find_next_message();
  if (std::optional<Message> refused = read_header()) return refused;
  return state_ == State::body ? read_body() : std::nullopt;
}

std::string framed(std::string_view body) {
  return formatted("Content-Length: {}\r\n\r\n{}", body.size(), body);
}

}  // namespace scrutineer::lsp
