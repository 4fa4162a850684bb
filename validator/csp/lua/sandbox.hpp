#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

struct lua_State;

namespace scrutineer::csp {

/// What an expression can learn of its surroundings, and change in them.
class HostFunctions {
 public:
  using Texts = std::vector<std::string>;

  virtual ~HostFunctions() = default;
  /// The first value of a key, among the sections so far, that matches all three patterns.
  virtual std::optional<Texts> find(std::string_view section, std::string_view key,
                                    std::string_view item) const = 0;
  virtual size_t count(std::string_view section, std::string_view key) const = 0;
  /// Sets or removes every key that matches, and counts them.
  virtual size_t set(std::string_view section, std::string_view key, const std::optional<Texts>& value) = 0;
  virtual std::optional<Texts> read(std::string_view path) const = 0;
  /// What one find() or set() can cost, in Lua steps.
  virtual size_t search_cost() const = 0;
};

struct LuaResult {
  enum class Outcome { fine, discarded, syntax_error, error, limit };

  Outcome outcome = Outcome::fine;
  std::vector<std::string> items;
  /// Lua's message without its place, or the limit that was reached.
  std::string message;
  /// In the code, from 1; 0 if it is not known.
  int line = 0;
};

/// One config's Lua. It has no files, programs or bytecode, and once past a limit it runs nothing more.
class Sandbox {
 public:
  explicit Sandbox(HostFunctions& around);
  Sandbox(const Sandbox&) = delete;
  Sandbox& operator=(const Sandbox&) = delete;
  ~Sandbox();

  /// As `return code`, or else as the body of a function.
  LuaResult evaluate(std::string_view code);
  LuaResult run(std::string_view code);
  std::vector<std::string> global_names();
  int64_t steps() const { return steps_; }

  // For the functions that Lua calls.
  static Sandbox& of(lua_State* lua);
  /// Raises a Lua error past the limit.
  void spend(double steps);
  [[noreturn]] void stop(std::string limit);
  /// The items of the value on top of the stack.
  void flatten(std::vector<std::string>& items, int depth = 0);
  HostFunctions& host;

 private:
  using Clock = std::chrono::steady_clock;

  static void* allocate(void* self, void* block, size_t old_size, size_t size);
  /// Runs `body` where Lua's errors are caught.
  LuaResult guarded(const std::function<void(LuaResult&)>& body);
  bool load(std::string_view code);

  lua_State* lua_ = nullptr;
  size_t bytes_ = 0;
  int64_t steps_ = 0;
  Clock::duration time_left_;
  Clock::time_point deadline_;
  std::string limit_reached_;
};

/// What Lua 5.2 says against the text as a chunk, which is not run. A sound one gives its `bytecode`.
LuaResult check_syntax(std::string_view code, std::string* bytecode = nullptr);

}  // namespace scrutineer::csp
