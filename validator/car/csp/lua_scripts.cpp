#include "car/csp/lua_scripts.hpp"

#include <algorithm>
#include <utility>

#include "core/format.hpp"
#include "core/path.hpp"
#include "core/suggest.hpp"
#include "core/text.hpp"
#include "core/utf8.hpp"
#include "csp/config/script_syntax.hpp"
#include "csp/limits.hpp"

namespace scrutineer::csp {
namespace {

/// What a call costs against the limit on names compared. Each later search visits an added folder too.
constexpr size_t for_a_call = 200;
constexpr size_t for_a_folder = 200'000;

bool is_sign(const Token& token, std::string_view signs) {
  return token.kind == Token::Kind::sign && token.text.size() == 1 && signs.find(token.text) != npos;
}

std::string unescaped(std::string_view literal) { return replace_all(literal, "\\\\", "/"); }

}  // namespace

std::vector<LuaScripts::Call> LuaScripts::calls_in(const std::vector<Token>& tokens,
                                                   const LuaScript& script) {
  const auto at = [&](size_t index) { return index < tokens.size() ? tokens[index] : Token(); };
  std::vector<Call> calls;
  for (size_t i = 0; i < tokens.size(); ++i) {
    const bool has_brackets = is_sign(at(i + 1), "(");
    if (tokens[i].kind != Token::Kind::name ||
        (!has_brackets && at(i + 1).kind != Token::Kind::string && !is_sign(at(i + 1), "{")))
      continue;
    const bool is_member = is_sign(at(i - 1), ".:");
    const Token before = at(is_member ? i - 3 : i - 1);
    if (before.kind == Token::Kind::name && before.text == "function") continue;
    Call call{script.file, tokens[i].text, is_sign(at(i - 1), ".") ? at(i - 2).text : is_member ? ":" : "",
              {},          false,          script.name_scope};
    size_t argument = has_brackets ? i + 2 : i + 1;
    if (call.function == "carData") {
      // The car's index comes first.
      while (at(argument).kind == Token::Kind::name || at(argument).kind == Token::Kind::number ||
             is_sign(at(argument), "."))
        ++argument;
      if (is_sign(at(argument), ",")) ++argument;
    }
    if (at(argument).kind == Token::Kind::string) {
      call.literal = at(argument).text;
      call.is_whole = !has_brackets || is_sign(at(argument + 1), ",)");
    }
    calls.push_back(call);
  }
  return calls;
}

void LuaScripts::read(const LuaScript& main) {
  Program program{{main}, {std::string(parent_path(main.file->path()))}};
  for (size_t next = 0; next < program.waiting.size(); ++next)
    read_one(LuaScript(program.waiting[next]), program);
}

void LuaScripts::read_one(const LuaScript& script, Program& program) {
  const model::File& file = *script.file;
  std::string_view code = script.code.empty() ? file.text().value_or("") : script.code;
  if (file.cause() != nullptr) unknown_nodes_ = file.cause();
  if (code.empty() || !read_.insert(code.data()).second) return;
  if (script.code.empty()) files.push_back(&file);
  if (code.size() > limits::script_bytes || code.find('\0') != npos || code.starts_with('\x1B')) {
    unknown_nodes_ = causes::not_text;
    if (!looks_like_utf16(code))
      record_.add(Lookup{"module",
                         std::string(file.name()),
                         {&file, code.substr(0, 0)},
                         {Match::absent, causes::not_text},
                         0,
                         true});
    return;
  }
  if (code.starts_with(utf8_bom)) code.remove_prefix(utf8_bom.size());
  if (code.starts_with('#')) code.remove_prefix(std::min(code.size(), code.find('\n')));
  const std::vector<Token> tokens = read_tokens(code);
  if (!compile_script(file, code, tokens, record_)) {
    unknown_nodes_ = model::causes::damaged;
    return;
  }
  bool leaves_the_car = false;
  for (size_t i = 0; i < tokens.size(); ++i) {
    const std::string_view text = tokens[i].text;
    if (tokens[i].kind == Token::Kind::string &&
        is_like_any(text.substr(0, text.find(':')), resolver_.conventions.foreign_roots))
      leaves_the_car = true;
    if (i >= 2 && tokens[i - 2].text == "package" && text != "add" && text != "loaded")
      program.searches_elsewhere = true;
  }
  for (const Call& call : calls_in(tokens, script)) {
    if (call.function == "require" && call.table.empty()) require(call, program);
    if (call.function == "add" && call.table == "package" && resolver_.names.spend(for_a_folder)) {
      program.folders.push_back(join_path(program.folders.front(), unescaped(call.literal)));
      program.searches_elsewhere =
          program.searches_elsewhere || !call.is_whole || !confined_path(program.folders.back());
    }
    for (const Conventions::Naming& naming : resolver_.conventions.calls) {
      if (call.table.empty() || !is_like_any(call.function, naming.keys)) continue;
      if (naming.noun != "node" || !leaves_the_car || call.table == "ac") follow(call, naming.noun, program);
    }
  }
}

Resolver::Query LuaScripts::asked_by(const Call& call) {
  const std::string asker = call.table.empty() || call.table == ":"
                                ? std::string(call.function)
                                : formatted("{}.{}", call.table, call.function);
  return {call.literal,
          {call.file, call.literal, asker, formatted("{}/{}", call.function, call.literal), call.literal},
          {},
          call.name_scope,
          true};
}

void LuaScripts::require(const Call& call, Program& program) {
  if (!resolver_.names.spend(for_a_call * program.folders.size())) return;
  const std::string name = unescaped(call.literal);
  if (!call.is_whole || name.empty()) {
    unknown_nodes_ = causes::run_time;
    return;
  }
  const std::string path = name.starts_with('.') ? name : replace_all(name, ".", "/");
  Resolver::Found found = resolver_.find_file(path + ".lua", program.folders);
  for (const std::string& other : {path + "/init.lua", name + ".lua", name}) {
    if (found.file != nullptr || file_extension(other) != "lua") continue;
    if (const model::File* file = resolver_.find_file(other, program.folders).file) found = {file};
  }
  if (found.file == nullptr && is_like_any(path, resolver_.conventions.shipped_modules)) return;
  if (found.file != nullptr) {
    program.waiting.push_back({found.file, {}, call.name_scope});
  } else {
    if (program.searches_elsewhere) found.answer.unknown = causes::run_time;
    unknown_nodes_ = found.answer.unknown != nullptr ? found.answer.unknown : model::causes::missing;
    if (!found.answer.meant.empty()) found.answer.meant.resize(found.answer.meant.rfind('.'));
  }
  resolver_.record(asked_by(call), "module", call.literal, std::move(found.answer));
}

Resolver::Found LuaScripts::find_file(const Call& call, std::vector<std::string> folders) const {
  const std::string name = unescaped(call.literal);
  const std::string own = fold_file_name(formatted("content/cars/{}/", resolver_.car.folder->id));
  folders.emplace_back(parent_path(call.file->path()));
  folders.emplace_back();
  if (fold_file_name(name).starts_with(own))
    return resolver_.find_file(name.substr(own.size()), {&folders.back(), 1});
  Resolver::Found found = resolver_.find_file(name, folders);
  if (found.file == nullptr && is_like_any(fold_file_name(name), resolver_.conventions.foreign_files))
    found.answer.unknown = causes::run_time;
  return found;
}

void LuaScripts::load_model(const Call& call, const Program& program) {
  const Resolver::Found found = call.is_whole ? find_file(call, program.folders) : Resolver::Found();
  if (call.is_whole) resolver_.record(asked_by(call), "file", call.literal, found.answer);
  const model::Loaded<model::Scene> scene = resolver_.car.model({found.file, causes::run_time});
  if (scene.value != nullptr) {
    resolver_.names.add_model(*scene.value, call.name_scope);
  } else {
    unknown_nodes_ = scene.cause;
  }
}

Answer LuaScripts::find_setup_item(std::string_view name) const {
  const model::Loaded<model::Script> setup = resolver_.car.script("setup.ini");
  if (setup.value == nullptr)
    return {Match::absent, setup.cause != nullptr ? setup.cause : model::causes::missing};
  std::vector<std::string_view> items;
  for (const model::Section& section : setup.value->sections) {
    items.push_back(section.name());
    for (const model::Key& key : section.keys) {
      if (trim(key.name()) == "ID") items.push_back(trim(key.value()));
    }
  }
  if (std::ranges::count(items, name) > 0) return {};
  const std::optional<Nearest> meant = nearest(name, items);
  return {Match::absent, nullptr, meant ? std::string(items[meant->index]) : ""};
}

void LuaScripts::follow(const Call& call, std::string_view noun, const Program& program) {
  if (!resolver_.names.spend(for_a_call * program.folders.size())) return;
  if (noun == "model-file") return load_model(call, program);
  if (noun == "new-mesh" || noun == "new-material") {
    const std::string_view made = noun == "new-mesh" ? "node" : "material";
    if (call.is_whole) return resolver_.names.add(made, std::string(call.literal), call.name_scope);
    if (!call.literal.empty())
      return resolver_.names.add_prefix(made, std::string(call.literal), call.name_scope);
    unknown_nodes_ = causes::run_time;
  }
  if (!call.is_whole || call.literal.empty()) return;
  if (noun == "node") {
    if (call.literal.find('\\') == npos) node_calls_.push_back(call);
  } else if (noun == "animation-file") {
    std::vector<std::string> folders = program.folders;
    folders.emplace_back("animations");
    resolver_.record(asked_by(call), "file", call.literal, find_file(call, std::move(folders)).answer);
  } else if (noun == "data-file") {
    const std::string data = "data";
    resolver_.record(asked_by(call), "file", call.literal,
                     resolver_.find_file(call.literal, {&data, 1}).answer);
  } else if (noun == "setup-item") {
    resolver_.record(asked_by(call), "setup-item", call.literal, find_setup_item(call.literal));
  }
}

void LuaScripts::look_up_nodes() {
  resolver_.names.lose(unknown_nodes_);
  for (const Call& call : node_calls_) resolver_.check_filter(asked_by(call), "node");
}

}  // namespace scrutineer::csp
