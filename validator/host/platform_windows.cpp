#include <windows.h>
// shellapi.h needs windows.h first.
#include <shellapi.h>

#include <algorithm>
#include <array>
#include <boost/nowide/args.hpp>
#include <boost/nowide/convert.hpp>
#include <boost/nowide/cstdlib.hpp>
#include <boost/nowide/filesystem.hpp>
#include <boost/nowide/iostream.hpp>
#include <cstdlib>
#include <ctime>
#include <utility>

#include "core/errors.hpp"
#include "core/format.hpp"
#include "core/text.hpp"
#include "host/platform.hpp"

namespace scrutineer::host {
namespace {

using boost::nowide::narrow;
using boost::nowide::widen;

/// One call of ReadFile or WriteFile counts in 32 bits.
constexpr size_t most_bytes_a_call = 1 << 24;

std::string last_error() {
  const DWORD code = GetLastError();
  std::array<wchar_t, 512> text{};
  const DWORD length = FormatMessageW(FORMAT_MESSAGE_FROM_SYSTEM | FORMAT_MESSAGE_IGNORE_INSERTS, nullptr,
                                      code, 0, text.data(), text.size(), nullptr);
  std::string message(trim(narrow(text.data(), length)));
  if (message.ends_with('.')) message.pop_back();
  return message.empty() ? formatted("Windows error {}", code) : message;
}

/// For the calls that fill a buffer, or else return the size that they need. Empty when the call fails.
template <typename Call>
std::wstring text_from(Call call) {
  std::wstring text(MAX_PATH, L'\0');
  for (;;) {
    const DWORD length = call(text.data(), static_cast<DWORD>(text.size()));
    const bool fitted = length < text.size();
    text.resize(length + (fitted ? 0 : 1));
    if (fitted) return text;
  }
}

class Handle {
 public:
  explicit Handle(HANDLE handle = INVALID_HANDLE_VALUE) : handle_(handle) {}
  Handle(const Handle&) = delete;
  Handle& operator=(const Handle&) = delete;
  ~Handle() { close(); }

  HANDLE get() const { return handle_; }
  bool is_open() const { return handle_ != INVALID_HANDLE_VALUE; }
  bool close() { return !is_open() || CloseHandle(std::exchange(handle_, INVALID_HANDLE_VALUE)) != 0; }

 private:
  HANDLE handle_;
};

/// Shares everything, so that an editor can save a file while it is being checked.
HANDLE create_file(const std::string& path, DWORD access, DWORD disposition) {
  return CreateFileW(widen(native_path(path)).c_str(), access,
                     FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, nullptr, disposition,
                     FILE_ATTRIBUTE_NORMAL, nullptr);
}

class FileSource : public io::Source {
 public:
  explicit FileSource(const std::string& path) : file_(create_file(path, GENERIC_READ, OPEN_EXISTING)) {
    if (!file_.is_open()) throw ReadError(last_error());
    if (GetFileType(file_.get()) != FILE_TYPE_DISK) throw ReadError("it is not a regular file");
    if (GetFileSizeEx(file_.get(), &size_) == 0) throw ReadError(last_error());
  }

  uint64_t size() const override { return static_cast<uint64_t>(size_.QuadPart); }

  void read(uint64_t offset, std::span<char> into) override {
    for (DWORD count = 0; !into.empty(); offset += count, into = into.subspan(count)) {
      OVERLAPPED at{};
      at.Offset = static_cast<DWORD>(offset);
      at.OffsetHigh = static_cast<DWORD>(offset >> 32);
      const auto wanted = static_cast<DWORD>(std::min(into.size(), most_bytes_a_call));
      if (ReadFile(file_.get(), into.data(), wanted, &count, &at) == 0 &&
          GetLastError() != ERROR_HANDLE_EOF) {
        throw ReadError(last_error(), offset);
      }
      if (count == 0) throw ReadError("it shrank while it was being read", offset);
    }
  }

 private:
  Handle file_;
  LARGE_INTEGER size_{};
};

bool write_all(HANDLE file, std::string_view bytes) {
  for (DWORD count = 0; !bytes.empty(); bytes.remove_prefix(count)) {
    const auto size = static_cast<DWORD>(std::min(bytes.size(), most_bytes_a_call));
    if (WriteFile(file, bytes.data(), size, &count, nullptr) == 0) return false;
  }
  return true;
}

HANDLE handle_of(Stream stream) {
  return GetStdHandle(stream == Stream::out ? STD_OUTPUT_HANDLE : STD_ERROR_HANDLE);
}

std::optional<DWORD> console_mode(Stream stream) {
  DWORD mode = 0;
  if (GetConsoleMode(handle_of(stream), &mode) == 0) return std::nullopt;
  return mode;
}

}  // namespace

std::vector<std::string> start_process(int argc, char** argv) {
  SetErrorMode(SEM_FAILCRITICALERRORS);  // An empty drive is an error, not a dialog.
  boost::nowide::nowide_filesystem();
  const boost::nowide::args in_utf8(argc, argv);
  return {argv + (argc > 0 ? 1 : 0), argv + argc};
}

std::optional<std::string> environment(const std::string& name) {
  const char* value = boost::nowide::getenv(name.c_str());
  if (value == nullptr) return std::nullopt;
  return value;
}

void keep_time_in_utc() {
  _putenv("TZ=UTC0");
  _tzset();
}

std::string native_path(const std::string& path) {
  // A folder must leave room for a file name of 8.3 characters.
  constexpr size_t longest_plain_path = MAX_PATH - 13;
  const std::wstring wide = widen(path);
  const std::wstring full = text_from(
      [&](wchar_t* into, DWORD size) { return GetFullPathNameW(wide.c_str(), size, into, nullptr); });
  if (full.size() <= longest_plain_path) return path;
  std::string whole = narrow(full);
  if (whole.starts_with(R"(\\?\)") || whole.starts_with(R"(\\.\)")) return whole;
  return whole.starts_with(R"(\\)") ? R"(\\?\UNC)" + whole.substr(1) : R"(\\?\)" + whole;
}

std::unique_ptr<io::Source> open_file(const std::string& path) { return std::make_unique<FileSource>(path); }

void write_in_place(const std::string& path, const std::string& shown_path,
                    const std::function<void(const Append&)>& fill) {
  const auto expect = [&](bool succeeded) {
    if (!succeeded) throw UsageError(formatted("cannot write {}: {}", shown_path, last_error()));
  };
  Handle file(create_file(path, GENERIC_WRITE, CREATE_ALWAYS));
  expect(file.is_open());
  fill([&](std::string_view bytes) { expect(write_all(file.get(), bytes)); });
  expect((GetFileType(file.get()) != FILE_TYPE_DISK || FlushFileBuffers(file.get()) != 0) && file.close());
}

bool is_terminal(Stream stream) {
  const std::optional<DWORD> mode = console_mode(stream);
  return mode && SetConsoleMode(handle_of(stream), *mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING) != 0;
}

void write_stream(Stream stream, std::string_view bytes) {
  if (console_mode(stream)) {
    (stream == Stream::out ? boost::nowide::cout : boost::nowide::cerr) << bytes << std::flush;
    return;
  }
  // Not a C++ stream, which cannot tell a reader that has left from a full disk.
  if (write_all(handle_of(stream), bytes) || stream == Stream::err) return;
  const DWORD error = GetLastError();
  if (error == ERROR_BROKEN_PIPE || error == ERROR_NO_DATA || error == ERROR_PIPE_NOT_CONNECTED) return;
  throw UsageError("cannot write to standard output: " + last_error());
}

// libuv would try the working folder first, where a mod could have put a git.exe.
std::string find_program(const std::string& name) {
  const std::wstring folders = widen(environment("PATH").value_or(""));
  if (folders.empty()) return {};
  return narrow(text_from([&](wchar_t* into, DWORD size) {
    return SearchPathW(folders.c_str(), widen(name).c_str(), L".exe", size, into, nullptr);
  }));
}

// An editor that runs the program also gives it a console of its own, but takes its output.
bool started_from_desktop() {
  std::array<DWORD, 2> processes{};
  return console_mode(Stream::out) && GetConsoleProcessList(processes.data(), processes.size()) == 1;
}

bool open_on_desktop(const std::string& path) {
  constexpr INT_PTR last_error_code = 32;
  const std::wstring file = widen(replace_all(path, "/", "\\"));
  return reinterpret_cast<INT_PTR>(ShellExecuteW(nullptr, nullptr, file.c_str(), nullptr, nullptr,
                                                 SW_SHOWNORMAL)) > last_error_code;
}

}  // namespace scrutineer::host
