#include "csp/lua/sandbox.hpp"

#include <lauxlib.h>
#include <lua.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <memory>
#include <new>
#include <utility>

#include "core/format.hpp"
#include "csp/limits.hpp"
#include "csp/lua/library.hpp"
#include "csp/values.hpp"

namespace scrutineer::csp {
namespace {

using Outcome = LuaResult::Outcome;

constexpr int steps_between_hooks = 100;
constexpr size_t bytes_for_a_step = 16;
constexpr std::string_view chunk_name = "=code";
constexpr const char* compiled_expressions = "expressions";

void count_steps(lua_State* lua, lua_Debug* /*where*/) { Sandbox::of(lua).spend(steps_between_hooks); }

/// From the error on top of the stack, which starts "code:LINE: " if it arose in the code itself.
void take_message(lua_State* lua, LuaResult& result) {
  std::string_view message = lua_type(lua, -1) == LUA_TSTRING ? lua_tostring(lua, -1) : "an error";
  const size_t place_end = message.find(": ");
  if (place_end != std::string_view::npos &&
      (message.starts_with("code:") || message.starts_with("library:"))) {
    if (message.starts_with("code:"))
      result.line = static_cast<int>(std::clamp(number_of(message.substr(chunk_name.size())), 0.0, 1e9));
    message.remove_prefix(place_end + 2);
  }
  result.message = message;
}

}  // namespace

Sandbox::Sandbox(HostFunctions& around)
    : host(around), time_left_(std::chrono::seconds(limits::lua_seconds)) {
  lua_ = lua_newstate(allocate, this);
  if (lua_ == nullptr) throw std::bad_alloc();
  guarded([this](LuaResult& /*result*/) {
    open_library(lua_);
    lua_newtable(lua_);
    lua_setfield(lua_, LUA_REGISTRYINDEX, compiled_expressions);
  });
  lua_sethook(lua_, count_steps, LUA_MASKCOUNT, steps_between_hooks);
}

Sandbox::~Sandbox() { lua_close(lua_); }

Sandbox& Sandbox::of(lua_State* lua) {
  void* self = nullptr;
  lua_getallocf(lua, &self);
  return *static_cast<Sandbox*>(self);
}

void* Sandbox::allocate(void* self, void* block, size_t old_size, size_t size) {
  Sandbox& sandbox = *static_cast<Sandbox*>(self);
  // For a new block, Lua passes the type of its object in place of a size.
  const bool is_string = block == nullptr && old_size == LUA_TSTRING;
  if (block == nullptr) old_size = 0;
  if (size > old_size) {
    if (size > limits::lua_bytes || sandbox.bytes_ + size - old_size > limits::lua_bytes) {
      sandbox.limit_reached_ = formatted("{} MB of Lua memory", limits::lua_bytes >> 20);
      return nullptr;
    }
    if (is_string && size > limits::lua_string_bytes) {
      sandbox.limit_reached_ = formatted("{} MB in one Lua string", limits::lua_string_bytes >> 20);
      return nullptr;
    }
    sandbox.steps_ += static_cast<int64_t>((size - old_size) / bytes_for_a_step);
  }
  sandbox.bytes_ = sandbox.bytes_ + size - old_size;
  if (size > 0) return std::realloc(block, size);
  std::free(block);
  return nullptr;
}

void Sandbox::stop(std::string limit) {
  if (limit_reached_.empty()) limit_reached_ = std::move(limit);
  // From now on every instruction fails, so whatever catches this error cannot go on.
  lua_sethook(lua_, count_steps, LUA_MASKCOUNT, 1);
  lua_pushnil(lua_);
  lua_error(lua_);
  std::abort();
}

void Sandbox::spend(double steps) {
  if (!limit_reached_.empty()) stop({});
  if (!(steps <= static_cast<double>(limits::lua_steps - steps_)))
    stop(formatted("{} Lua steps", limits::lua_steps));
  steps_ += static_cast<int64_t>(steps);
  // One instruction can compare a megabyte, so steps alone do not bound the time.
  if (Clock::now() > deadline_) stop(formatted("{} seconds of Lua", limits::lua_seconds));
}

void Sandbox::flatten(std::vector<std::string>& items, int depth) {
  if (items.size() >= limits::items) stop(formatted("{} items in one value", limits::items));
  if (!lua_istable(lua_, -1)) {
    size_t size = 0;
    const char* text = lua_isboolean(lua_, -1) ? nullptr : lua_tolstring(lua_, -1, &size);
    if (size > bytes_for_a_step * steps_between_hooks) spend(static_cast<double>(size));
    items.push_back(text != nullptr            ? std::string(text, size)
                    : !lua_isboolean(lua_, -1) ? ""
                    : lua_toboolean(lua_, -1)  ? "1"
                                               : "0");
    return;
  }
  if (std::cmp_greater(depth, limits::depth)) stop(formatted("{} tables within each other", limits::depth));
  luaL_checkstack(lua_, 4, nullptr);
  // Lua's own order of named fields changes from run to run.
  std::vector<std::pair<double, std::string>> keys;
  for (lua_pushnil(lua_); lua_next(lua_, -2) != 0; lua_pop(lua_, 1)) {
    if (lua_type(lua_, -2) == LUA_TNUMBER) keys.emplace_back(lua_tonumber(lua_, -2), "");
    if (lua_type(lua_, -2) == LUA_TSTRING) keys.emplace_back(HUGE_VAL, lua_tostring(lua_, -2));
  }
  spend(static_cast<double>(10 * (keys.size() + 1)));
  std::ranges::sort(keys);
  for (const auto& [index, name] : keys) {
    if (name.empty()) {
      lua_pushnumber(lua_, index);
    } else {
      lua_pushstring(lua_, name.c_str());
    }
    lua_rawget(lua_, -2);
    flatten(items, depth + 1);
    lua_pop(lua_, 1);
  }
}

LuaResult Sandbox::guarded(const std::function<void(LuaResult&)>& body) {
  LuaResult result;
  std::function<void()> call = [&] { body(result); };
  deadline_ = Clock::now() + time_left_;
  lua_pushcfunction(lua_, [](lua_State* lua) {
    (*static_cast<std::function<void()>*>(lua_touserdata(lua, 1)))();
    return 0;
  });
  lua_pushlightuserdata(lua_, &call);
  if (lua_pcall(lua_, 1, 0, 0) != LUA_OK) {
    take_message(lua_, result);
    result.items.clear();
    result.outcome = result.message == discard_message ? Outcome::discarded : Outcome::error;
  }
  lua_settop(lua_, 0);
  time_left_ = deadline_ - Clock::now();
  if (limit_reached_.empty() && steps_ > limits::lua_steps)
    limit_reached_ = formatted("{} Lua steps", limits::lua_steps);
  if (!limit_reached_.empty()) return {.outcome = Outcome::limit, .message = limit_reached_};
  return result;
}

bool Sandbox::load(std::string_view code) {
  return luaL_loadbufferx(lua_, code.data(), code.size(), chunk_name.data(), "t") == LUA_OK;
}

LuaResult Sandbox::evaluate(std::string_view code) {
  return guarded([&](LuaResult& result) {
    // Templates give the same code again and again.
    lua_getfield(lua_, LUA_REGISTRYINDEX, compiled_expressions);
    const int compiled = lua_gettop(lua_);
    lua_pushlstring(lua_, code.data(), code.size());
    lua_pushvalue(lua_, -1);
    lua_rawget(lua_, compiled);
    if (lua_isnil(lua_, -1)) {
      // CSP too puts text after the code, which a Lua comment at its end takes away.
      if (!load(formatted("return (function(first) return first end)({})", code))) {
        LuaResult as_expression{.outcome = Outcome::syntax_error};
        take_message(lua_, as_expression);
        if (!load(formatted("do {} end", code))) {
          result = std::move(as_expression);
          if (code.find("return") != std::string_view::npos) take_message(lua_, result);
          return;
        }
      }
      if (bytes_ < limits::lua_bytes / 8) {
        lua_pushvalue(lua_, compiled + 1);
        lua_pushvalue(lua_, -2);
        lua_rawset(lua_, compiled);
      }
    }
    lua_call(lua_, 0, 1);
    flatten(result.items);
  });
}

LuaResult Sandbox::run(std::string_view code) {
  return guarded([&](LuaResult& result) {
    if (load(code)) return lua_call(lua_, 0, 0);
    result.outcome = Outcome::syntax_error;
    take_message(lua_, result);
  });
}

std::vector<std::string> Sandbox::global_names() {
  return guarded([this](LuaResult& result) {
           lua_pushglobaltable(lua_);
           for (lua_pushnil(lua_); lua_next(lua_, -2) != 0; lua_pop(lua_, 1)) {
             if (lua_type(lua_, -2) == LUA_TSTRING) result.items.emplace_back(lua_tostring(lua_, -2));
           }
         })
      .items;
}

LuaResult check_syntax(std::string_view code, std::string* bytecode) {
  const std::unique_ptr<lua_State, decltype(&lua_close)> lua(luaL_newstate(), lua_close);
  if (!lua) throw std::bad_alloc();
  LuaResult result;
  const int status = luaL_loadbufferx(lua.get(), code.data(), code.size(), chunk_name.data(), "t");
  if (status == LUA_ERRMEM) throw std::bad_alloc();
  if (status != LUA_OK) {
    result.outcome = Outcome::syntax_error;
    take_message(lua.get(), result);
  } else if (bytecode != nullptr) {
    const auto append = [](lua_State* /*lua*/, const void* bytes, size_t size, void* text) {
      static_cast<std::string*>(text)->append(static_cast<const char*>(bytes), size);
      return 0;
    };
    lua_dump(lua.get(), append, bytecode);
  }
  return result;
}

}  // namespace scrutineer::csp
