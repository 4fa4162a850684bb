#include "host/process.hpp"

#include <uv.h>

#include <algorithm>
#include <array>
#include <future>
#include <mutex>
#include <span>
#include <utility>

#include "host/platform.hpp"

namespace scrutineer::host {
namespace {

std::vector<std::string> environment_without(const std::vector<std::string>& names) {
  uv_env_item_t* items = nullptr;
  int count = 0;
  std::vector<std::string> variables;
  if (uv_os_environ(&items, &count) != 0) return variables;
  for (const uv_env_item_t& item : std::span(items, count)) {
    if (std::ranges::count(names, item.name) == 0)
      variables.push_back(std::string(item.name) + "=" + item.value);
  }
  uv_os_free_environ(items, count);
  return variables;
}

}  // namespace

/// Not libuv's default, a socket pair, which a child cannot open as /dev/stdout.
struct Child::Pipe {
  static constexpr size_t block_bytes = 1 << 16;
  enum End { reading, writing };
  std::array<uv_file, 2> ends{-1, -1};

  ~Pipe() {
    close(reading);
    close(writing);
  }

  void close(End end) {
    uv_fs_t request;
    if (ends[end] >= 0) uv_fs_close(nullptr, &request, std::exchange(ends[end], -1), nullptr);
  }

  /// False at the end.
  bool read_more(std::string& bytes) const {
    std::array<char, block_bytes> block;
    const uv_buf_t buffer = uv_buf_init(block.data(), block.size());
    uv_fs_t request;
    const int count = uv_fs_read(nullptr, &request, ends[reading], &buffer, 1, -1, nullptr);
    bytes.append(block.data(), std::max(count, 0));
    return count > 0 || count == UV_EINTR;
  }

  std::string read_all(std::string bytes) const {
    while (read_more(bytes)) continue;
    return bytes;
  }
};

struct Child::State {
  uv_loop_t loop{};
  uv_process_t process{};
  int status = 0;
  Pipe in;
  Pipe out;
  Pipe err;
  std::string unread;
  /// Read all the while, since a child blocks as soon as either pipe is full.
  std::future<std::string> errors;

  void release() { uv_close(reinterpret_cast<uv_handle_t*>(&process), nullptr); }
};

Child::Child(std::unique_ptr<State> state) : state_(std::move(state)) {}

std::unique_ptr<Child> Child::start(const std::vector<std::string>& command,
                                    const std::vector<std::string>& unset) {
  // On Windows, a child started meanwhile would inherit these pipes too, and hold them open.
  static std::mutex one_at_a_time;
  const std::lock_guard lock(one_at_a_time);
  auto state = std::make_unique<State>();
  for (Pipe* pipe : {&state->in, &state->out, &state->err}) {
    if (uv_pipe(pipe->ends.data(), 0, 0) != 0) return nullptr;
  }
  const std::string program = find_program(command.front());
  if (program.empty() || uv_loop_init(&state->loop) != 0) return nullptr;

  std::vector<char*> arguments(command.size() + 1);
  for (size_t i = 0; i < command.size(); ++i) arguments[i] = const_cast<char*>(command[i].c_str());
  std::vector<std::string> variables =
      unset.empty() ? std::vector<std::string>() : environment_without(unset);
  std::vector<char*> variable_list(variables.size() + 1);
  for (size_t i = 0; i < variables.size(); ++i) variable_list[i] = variables[i].data();
  std::array<uv_stdio_container_t, 3> streams{{{UV_INHERIT_FD, {.fd = state->in.ends[Pipe::reading]}},
                                               {UV_INHERIT_FD, {.fd = state->out.ends[Pipe::writing]}},
                                               {UV_INHERIT_FD, {.fd = state->err.ends[Pipe::writing]}}}};
  const auto ended = [](uv_process_t* process, int64_t status, int signal) {
    State& self = *static_cast<State*>(process->data);
    self.status = signal == 0 ? static_cast<int>(status) : 128 + signal;
    self.release();
  };
  const uv_process_options_t options{.exit_cb = ended,
                                     .file = program.c_str(),
                                     .args = arguments.data(),
                                     .env = unset.empty() ? nullptr : variable_list.data(),
                                     .stdio_count = streams.size(),
                                     .stdio = streams.data()};
  std::unique_ptr<Child> child(new Child(std::move(state)));
  State& started = *child->state_;
  started.process.data = &started;
  if (uv_spawn(&started.loop, &started.process, &options) != 0) {
    started.release();
    return nullptr;
  }
  started.in.close(Pipe::reading);
  started.out.close(Pipe::writing);
  started.err.close(Pipe::writing);
  started.errors = std::async(std::launch::async, &Pipe::read_all, &started.err, "");
  return child;
}

Child::~Child() {
  state_->in.close(Pipe::writing);
  state_->out.close(Pipe::reading);
  uv_run(&state_->loop, UV_RUN_DEFAULT);
  uv_loop_close(&state_->loop);
}

bool Child::write(std::string_view bytes) {
  while (!bytes.empty()) {
    const uv_buf_t buffer =
        uv_buf_init(const_cast<char*>(bytes.data()), std::min(bytes.size(), Pipe::block_bytes));
    uv_fs_t request;
    const int count = uv_fs_write(nullptr, &request, state_->in.ends[Pipe::writing], &buffer, 1, -1, nullptr);
    if (count <= 0) return false;
    bytes.remove_prefix(count);
  }
  return true;
}

std::optional<std::string> Child::read_line() {
  size_t length = 0;
  while ((length = state_->unread.find('\n')) == std::string::npos) {
    if (!state_->out.read_more(state_->unread)) return std::nullopt;
  }
  std::string line = read(length + 1);
  line.pop_back();
  return line;
}

std::string Child::read(size_t count) {
  std::string bytes = std::move(state_->unread);
  while (bytes.size() < count && state_->out.read_more(bytes)) continue;
  count = std::min(count, bytes.size());
  state_->unread = bytes.substr(count);
  bytes.resize(count);
  return bytes;
}

ProcessResult Child::finish(std::string_view input) {
  const std::future<void> sent = std::async(std::launch::async, [&] {
    write(input);
    state_->in.close(Pipe::writing);
  });
  std::string out = state_->out.read_all(std::move(state_->unread));
  uv_run(&state_->loop, UV_RUN_DEFAULT);
  return {state_->status, std::move(out), state_->errors.get()};
}

std::optional<ProcessResult> run_process(const std::vector<std::string>& command, std::string_view input) {
  const std::unique_ptr<Child> child = Child::start(command);
  if (!child) return std::nullopt;
  return child->finish(input);
}

int64_t parent_process_id() { return uv_os_getppid(); }

}  // namespace scrutineer::host
