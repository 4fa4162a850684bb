#include "csp/lua/library.hpp"

#include <lauxlib.h>
#include <lua.h>
#include <lualib.h>

#include <algorithm>
#include <memory>
#include <optional>
#include <string>

#include "core/text.hpp"
#include "csp/lua/pattern_cost.hpp"
#include "csp/lua/sandbox.hpp"
#include "csp/values.hpp"

namespace scrutineer::csp {
namespace {

using Texts = HostFunctions::Texts;

constexpr std::string_view written_in_lua = R"lua(
local type, select, rawget, rawset, pcall, set_metatable = type, select, rawget, rawset, pcall, setmetatable
dofile, loadfile, load, loadstring, print, collectgarbage, string.dump = nil

-- Lua runs error handlers and finalisers with the step counter off.
function xpcall(body, handler, ...)
  local function finish(fine, ...)
    if fine then return true, ... end
    return false, select(2, pcall(handler, (...)))
  end
  return finish(pcall(body, ...))
end
function setmetatable(object, meta)
  if type(meta) == 'table' then rawset(meta, '__gc', nil) end
  return set_metatable(object, meta)
end

-- The same numbers in every run, whatever other threads do.
local seed = 1
function math.randomseed() end
function math.random(low, high)
  seed = seed * 16807 % 2147483647
  if not low then return seed / 2147483647 end
  if not high then low, high = 1, low end
  return low + seed % (high - low + 1)
end

local vector, methods = {}, {}
local axes = {x = 1, y = 2, z = 3, w = 4, X = 1, Y = 2, Z = 3, W = 4}
local function vec(...)
  local made, size, given = {}, 0, {...}
  for i = 1, select('#', ...) do
    local part = given[i]
    if type(part) == 'table' then
      for j = 1, #part do made[size + j] = part[j] end
      size = size + #part
    elseif part ~= nil then
      size = size + 1
      made[size] = part
    end
  end
  return set_metatable(made, vector)
end
vec2, vec3, vec4 = vec, vec, vec

local function component(value, i)
  if type(value) == 'table' then return value[i] or 0 end
  return value
end
local function by_component(operation)
  return function(a, b, c)
    local model = type(a) == 'table' and a or type(b) == 'table' and b
    if not model then return operation(a, b, c) end
    local made = {}
    for i = 1, #model do made[i] = operation(component(a, i), component(b, i), component(c, i)) end
    return set_metatable(made, vector)
  end
end
vector.__add = by_component(function(a, b) return a + b end)
vector.__sub = by_component(function(a, b) return a - b end)
vector.__mul = by_component(function(a, b) return a * b end)
vector.__div = by_component(function(a, b) return a / b end)
vector.__mod = by_component(function(a, b) return a % b end)
vector.__pow = by_component(function(a, b) return a ^ b end)
vector.__unm = by_component(function(a) return -a end)
function vector.__eq(a, b)
  for i = 1, #a do
    if a[i] ~= component(b, i) then return false end
  end
  return true
end
function vector.__index(self, key) return methods[key] or axes[key] and rawget(self, axes[key]) end
function vector.__newindex(self, key, value) rawset(self, axes[key] or key, value) end

function math.dot(a, b)
  if type(a) ~= 'table' then return a * b end
  local sum = 0
  for i = 1, #a do sum = sum + a[i] * component(b, i) end
  return sum
end
math.clamp = by_component(function(x, low, high) return x < low and low or x > high and high or x end)
math.sign = by_component(function(x) return x > 0 and 1 or x < 0 and -1 or 0 end)
math.lerp = by_component(function(from, to, share) return from + (to - from) * share end)
function math.saturate(x) return math.clamp(x, 0, 1) end
function math.lerpInvSat(x, low, high) return math.saturate((x - low) / (high - low)) end
function math.smoothstep(x) return x * x * (3 - 2 * x) end
function math.smootherstep(x) return x * x * x * (x * (x * 6 - 15) + 10) end
for _, name in ipairs{'abs', 'acos', 'asin', 'atan', 'ceil', 'cos', 'deg', 'exp', 'floor', 'fmod', 'log', 'max',
    'min', 'pi', 'pow', 'rad', 'sin', 'sqrt', 'tan', 'dot', 'clamp', 'saturate', 'sign', 'lerp', 'lerpInvSat',
    'smoothstep', 'smootherstep'} do
  _G[name] = math[name]
end
mod, PI = math.fmod, math.pi

methods.dot, methods.clamp, methods.lerp, methods.sign = math.dot, math.clamp, math.lerp, math.sign
function methods:length() return math.sqrt(math.dot(self, self)) end
methods.len = methods.length
function methods:normalize() return self / self:length() end
function methods:normalizeSelf()
  local length = self:length()
  for i = 1, #self do self[i] = self[i] / length end
  return self
end
function methods.cross(a, b)
  return vec(a[2] * b[3] - a[3] * b[2], a[3] * b[1] - a[1] * b[3], a[1] * b[2] - a[2] * b[1])
end

function def(value, otherwise)
  if value == nil then return otherwise end
  return value
end
function def2(value, ...)
  if value == nil then return vec(...) end
  return value
end
def3, def4 = def2, def2

function ParseColor(colour)
  if type(colour) == 'string' and colour:sub(1, 1) == '#' and (#colour == 7 or #colour == 4) then
    local width = (#colour - 1) / 3
    local function channel(i) return tonumber(colour:sub(2 + i * width, 1 + (i + 1) * width), 16) end
    return vec(channel(0), channel(1), channel(2)) / (16 ^ width - 1)
  end
  if type(colour) == 'table' and #colour == 3 and (colour[1] > 1 or colour[2] > 1 or colour[3] > 1) then
    return vec(colour) / 255
  end
  return colour
end
)lua";

std::string_view text_at(lua_State* lua, int index, const char* otherwise = nullptr) {
  size_t size = 0;
  const char* text = otherwise == nullptr ? luaL_checklstring(lua, index, &size)
                                          : luaL_optlstring(lua, index, otherwise, &size);
  return {text, size};
}

void push_item(lua_State* lua, const std::string& text) {
  if (const std::optional<double> number = parse_number(text)) {
    lua_pushnumber(lua, *number);
  } else {
    lua_pushlstring(lua, text.data(), text.size());
  }
}

/// In the type of the default, which is the argument at `fallback`.
int answer(lua_State* lua, const std::optional<Texts>& found, int fallback) {
  lua_settop(lua, fallback);
  if (!found || found->empty()) return 1;
  const std::string& first = found->front();
  switch (lua_type(lua, fallback)) {
    case LUA_TBOOLEAN:
      lua_pushboolean(lua, is_true(first) ? 1 : 0);
      break;
    case LUA_TNUMBER:
      lua_pushnumber(lua, number_of(first));
      break;
    case LUA_TSTRING:
      lua_pushlstring(lua, first.data(), first.size());
      break;
    case LUA_TTABLE:
      lua_newtable(lua);
      for (size_t i = 0; i < found->size(); ++i) {
        push_item(lua, (*found)[i]);
        lua_rawseti(lua, -2, static_cast<int>(i + 1));
      }
      if (lua_getmetatable(lua, fallback) != 0) lua_setmetatable(lua, -2);
      break;
    default:
      push_item(lua, first);
  }
  return 1;
}

HostFunctions& searched(lua_State* lua) {
  Sandbox& sandbox = Sandbox::of(lua);
  sandbox.spend(static_cast<double>(sandbox.host.search_cost()));
  return sandbox.host;
}

int has(lua_State* lua) {
  const bool found =
      searched(lua).find(text_at(lua, 1), text_at(lua, 2, "?"), text_at(lua, 3, "?")).has_value();
  lua_pushboolean(lua, found ? 1 : 0);
  return 1;
}

int get(lua_State* lua) { return answer(lua, searched(lua).find(text_at(lua, 1), text_at(lua, 2), "?"), 3); }
int read(lua_State* lua) { return answer(lua, searched(lua).read(text_at(lua, 1)), 2); }

int set(lua_State* lua) {
  lua_settop(lua, 3);
  std::optional<Texts> value;
  if (!lua_isnil(lua, 3)) Sandbox::of(lua).flatten(value.emplace());
  const std::string_view section = text_at(lua, 1);
  const std::string_view key = text_at(lua, 2);
  Sandbox& sandbox = Sandbox::of(lua);
  // Each key that is set takes a copy of the value.
  double size = 0;
  for (const std::string& item : value.value_or(Texts())) size += static_cast<double>(item.size() + 16);
  const auto copies = static_cast<double>(searched(lua).count(section, key) + 1);
  sandbox.spend(size * copies);
  lua_pushnumber(lua, static_cast<double>(sandbox.host.set(section, key, value)));
  return 1;
}

int discard(lua_State* lua) {
  lua_pushlstring(lua, discard_message.data(), discard_message.size());
  return lua_error(lua);
}

/// Calls the function of Lua's own that the running one stands in for.
int pass_on(lua_State* lua) { return lua_tocfunction(lua, lua_upvalueindex(1))(lua); }

enum class Search { find, match, gmatch, gsub };

/// The step counter does not run during a match, so the most that it could take is charged beforehand.
template <Search search>
int charge_for_match(lua_State* lua) {
  constexpr double tries_for_a_step = 8;
  const std::string_view text = text_at(lua, 1);
  std::string_view pattern = text_at(lua, 2);
  Sandbox& sandbox = Sandbox::of(lua);
  const auto places = static_cast<double>(text.size() + 1);
  sandbox.spend(places * static_cast<double>(pattern.size() + 1) / tries_for_a_step);
  if (search == Search::gsub && lua_type(lua, 3) == LUA_TSTRING)
    sandbox.spend(places * static_cast<double>(lua_rawlen(lua, 3)) / tries_for_a_step);
  if (search == Search::find && lua_toboolean(lua, 4) != 0) return pass_on(lua);
  const bool anchored = search != Search::gmatch && pattern.starts_with('^');
  if (anchored) pattern.remove_prefix(1);
  const bool from_start = search == Search::gsub || lua_isnoneornil(lua, 3);
  sandbox.spend(pattern_cost(text, pattern, anchored && from_start) / tries_for_a_step);
  return pass_on(lua);
}

int charge_for_repeats(lua_State* lua) {
  Sandbox::of(lua).spend(std::max(0.0, static_cast<double>(luaL_checkint(lua, 2))));
  return pass_on(lua);
}

/// In the table on top of the stack.
void stand_in(lua_State* lua, const char* name, lua_CFunction function) {
  lua_getfield(lua, -1, name);
  lua_pushcclosure(lua, function, 1);
  lua_setfield(lua, -2, name);
}

std::string compiled_library() {
  const std::unique_ptr<lua_State, decltype(&lua_close)> lua(luaL_newstate(), lua_close);
  if (!lua ||
      luaL_loadbufferx(lua.get(), written_in_lua.data(), written_in_lua.size(), "=library", "t") != LUA_OK)
    throw std::bad_alloc();
  std::string bytecode;
  const auto append = [](lua_State* /*lua*/, const void* piece, size_t size, void* whole) {
    static_cast<std::string*>(whole)->append(static_cast<const char*>(piece), size);
    return 0;
  };
  lua_dump(lua.get(), append, &bytecode);
  return bytecode;
}

}  // namespace

void open_library(lua_State* lua) {
  luaL_requiref(lua, "_G", luaopen_base, 1);
  luaL_requiref(lua, "math", luaopen_math, 1);
  luaL_requiref(lua, "string", luaopen_string, 1);
  stand_in(lua, "find", charge_for_match<Search::find>);
  stand_in(lua, "match", charge_for_match<Search::match>);
  stand_in(lua, "gmatch", charge_for_match<Search::gmatch>);
  stand_in(lua, "gsub", charge_for_match<Search::gsub>);
  stand_in(lua, "rep", charge_for_repeats);
  lua_register(lua, "has", has);
  lua_register(lua, "get", get);
  lua_register(lua, "set", set);
  lua_register(lua, "read", read);
  lua_register(lua, "discard", discard);
  // Each skin's config has a sandbox of its own, and parsing is most of the work of making one.
  static const std::string library = compiled_library();
  if (luaL_loadbufferx(lua, library.data(), library.size(), "=library", "b") != LUA_OK) lua_error(lua);
  lua_call(lua, 0, 0);
}

}  // namespace scrutineer::csp
