#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <ctime>
#include <system_error>
#include <utility>

#include "core/errors.hpp"
#include "core/format.hpp"
#include "host/platform.hpp"

// jemalloc reads its options here. Without huge pages, a fifth of a short run goes on page faults.
extern "C" const char* const malloc_conf = "thp:always";

namespace scrutineer::host {
namespace {

std::string last_error() { return std::generic_category().message(errno); }

class Descriptor {
 public:
  explicit Descriptor(int number) : number_(number) {}
  Descriptor(const Descriptor&) = delete;
  Descriptor& operator=(const Descriptor&) = delete;
  ~Descriptor() { close(); }

  int get() const { return number_; }
  bool close() { return number_ < 0 || ::close(std::exchange(number_, -1)) == 0; }

 private:
  int number_;
};

class FileSource : public io::Source {
 public:
  // Without O_NONBLOCK, opening a FIFO waits for a writer.
  explicit FileSource(const std::string& path)
      : file_(::open(path.c_str(), O_RDONLY | O_NONBLOCK | O_CLOEXEC)) {
    struct stat status {};
    if (file_.get() < 0 || ::fstat(file_.get(), &status) != 0) throw ReadError(last_error());
    if (!S_ISREG(status.st_mode)) throw ReadError("it is not a regular file");
    size_ = static_cast<uint64_t>(status.st_size);
  }

  uint64_t size() const override { return size_; }

  // Not mmap: a mapped file that shrinks kills the process.
  void read(uint64_t offset, std::span<char> into) override {
    while (!into.empty()) {
      const ssize_t count = ::pread(file_.get(), into.data(), into.size(), static_cast<off_t>(offset));
      if (count < 0 && errno == EINTR) continue;
      if (count < 0) throw ReadError(last_error(), offset);
      if (count == 0) throw ReadError("it shrank while it was being read", offset);
      offset += static_cast<uint64_t>(count);
      into = into.subspan(static_cast<size_t>(count));
    }
  }

 private:
  Descriptor file_;
  uint64_t size_ = 0;
};

bool write_all(int file, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t count = ::write(file, bytes.data(), bytes.size());
    if (count >= 0) {
      bytes.remove_prefix(static_cast<size_t>(count));
    } else if (errno == EAGAIN) {
      pollfd writable{file, POLLOUT, 0};
      ::poll(&writable, 1, -1);
    } else if (errno != EINTR) {
      return false;
    }
  }
  return true;
}

int number_of(Stream stream) { return stream == Stream::out ? STDOUT_FILENO : STDERR_FILENO; }

}  // namespace

std::vector<std::string> start_process(int argc, char** argv) {
  // A closed pipe or a file size limit is then an error that a write returns.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  return {argv + (argc > 0 ? 1 : 0), argv + argc};
}

std::optional<std::string> environment(const std::string& name) {
  const char* value = std::getenv(name.c_str());
  if (value == nullptr) return std::nullopt;
  return value;
}

void keep_time_in_utc() {
  setenv("TZ", "UTC0", 1);
  tzset();
}

std::string native_path(const std::string& path) { return path; }

std::unique_ptr<io::Source> open_file(const std::string& path) { return std::make_unique<FileSource>(path); }

void write_in_place(const std::string& path, const std::string& shown_path,
                    const std::function<void(const Append&)>& fill) {
  const auto expect = [&](bool succeeded) {
    if (!succeeded) throw UsageError(formatted("cannot write {}: {}", shown_path, last_error()));
  };
  Descriptor file(::open(path.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666));
  expect(file.get() >= 0);
  fill([&](std::string_view bytes) { expect(write_all(file.get(), bytes)); });
  // EINVAL: a device or a pipe has nothing to flush.
  expect((::fsync(file.get()) == 0 || errno == EINVAL) && file.close());
}

bool is_terminal(Stream stream) { return ::isatty(number_of(stream)) != 0 && environment("TERM") != "dumb"; }

void write_stream(Stream stream, std::string_view bytes) {
  if (!write_all(number_of(stream), bytes) && stream == Stream::out && errno != EPIPE) {
    throw UsageError("cannot write to standard output: " + last_error());
  }
}

std::string find_program(const std::string& name) { return name; }

bool started_from_desktop() { return false; }

bool open_on_desktop(const std::string& path) {
  const std::optional<ProcessResult> result = run_process({"xdg-open", path});
  return result && result->status == 0;
}

}  // namespace scrutineer::host
