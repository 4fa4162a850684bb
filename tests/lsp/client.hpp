#pragma once

#include <gmock/gmock.h>

#include <map>
#include <nlohmann/json.hpp>

#include "core/text.hpp"
#include "host/computer.hpp"
#include "host/disk.hpp"
#include "lsp/message_reader.hpp"
#include "lsp/server.hpp"
#include "lsp/uri.hpp"
#include "support/workplace.hpp"

namespace scrutineer::testing {

using Json = nlohmann::json;

/// The disk, with a count of how often a model was opened, and the folders that were listed.
class CountingTree : public io::Tree {
 public:
  std::vector<io::Entry> list(const std::string& folder) const override {
    asked.push_back(folder);
    return host::disk()->list(folder);
  }
  Location locate(const std::string& path) const override { return host::disk()->locate(path); }
  io::Entry follow(const std::string& link) const override { return host::disk()->follow(link); }
  std::unique_ptr<io::Source> open(const std::string& path) const override {
    models_opened += path.ends_with(".kn5") ? 1 : 0;
    return host::disk()->open(path);
  }

  mutable int models_opened = 0;
  mutable std::vector<std::string> asked;
};

/// An editor with the sample car in its folder "work/clean_coupe". Files are named from there.
class Editor : public ::testing::Test {
 protected:
  Editor() {
    place.add_car("clean_coupe", ".");
    const Json edits{{"workspaceEdit", {{"resourceOperations", {"create"}}}}};
    ask("initialize", {{"capabilities", {{"workspace", edits}}}});
  }

  std::string path(const std::string& file) const { return host::absolute_path(place.path(folder + file)); }
  std::string uri(const std::string& file) const { return lsp::uri_of_path(path(file)); }
  std::string on_disk(const std::string& file) const { return place.read(folder + file); }
  void save(const std::string& file, std::string_view bytes) const { place.write(folder + file, bytes); }

  void send(const Json& message) { server.receive(lsp::framed(message.dump())); }
  void tell(const std::string& method, const Json& params) { send({{"method", method}, {"params", params}}); }
  Json ask(const std::string& method, const Json& params) {
    send({{"id", 1}, {"method", method}, {"params", params}});
    return received.back();
  }

  void open(const std::string& file, const std::string& text) {
    texts[file] = text;
    tell("textDocument/didOpen", {{"textDocument", {{"uri", uri(file)}, {"version", 1}, {"text", text}}}});
  }

  /// Opens the file if need be.
  void type(const std::string& file, std::string_view from, std::string_view to) {
    if (!texts.contains(file)) open(file, on_disk(file));
    ASSERT_THAT(texts[file], ::testing::HasSubstr(std::string(from)));
    set(file, texts[file].replace(texts[file].find(from), from.size(), to));
  }

  void set(const std::string& file, const std::string& text) {
    texts[file] = text;
    tell("textDocument/didChange",
         {{"textDocument", {{"uri", uri(file)}}}, {"contentChanges", Json::array({Json{{"text", text}}})}});
  }

  /// "FILE RULE" for each diagnostic that the editor now shows.
  std::vector<std::string> shown() {
    server.publish();
    std::vector<std::string> all;
    for (const auto& [file, list] : diagnostics) {
      for (const Json& one : list)
        all.push_back(file.substr(file.rfind('/') + 1) + " " + one["code"].get<std::string>());
    }
    return all;
  }

  /// Asks about the place just after `before`, which must be on a line of ASCII.
  Json ask_after(const std::string& method, const std::string& file, std::string_view before) {
    if (!texts.contains(file)) open(file, on_disk(file));
    const size_t found = texts[file].find(before);
    if (found == std::string::npos) throw std::runtime_error("there is no " + std::string(before));
    const auto lines = split(std::string_view(texts[file]).substr(0, found + before.size()), '\n');
    const Json at{{"line", lines.size() - 1}, {"character", lines.back().size()}};
    return ask("textDocument/" + method, {{"textDocument", {{"uri", uri(file)}}},
                                          {"position", at},
                                          {"range", {{"start", at}, {"end", at}}}})
        .at("result");
  }

  std::string hover(const std::string& file, std::string_view before) {
    const Json answer = ask_after("hover", file, before);
    return answer.is_null() ? "" : answer["contents"]["value"];
  }

  std::vector<std::string> completions(const std::string& file, std::string_view before) {
    const Json answer = ask_after("completion", file, before);
    std::vector<std::string> inserted;
    for (const Json& item : answer["items"]) inserted.push_back(item["textEdit"]["newText"]);
    return inserted;
  }

  /// For text in ASCII.
  static std::string edited(std::string text, const Json& edits) {
    const auto offset_of = [&](const Json& position) {
      size_t start = 0;
      for (int line = 0; line < position["line"]; ++line) start = text.find('\n', start) + 1;
      return start + position["character"].get<size_t>();
    };
    for (auto edit = edits.rbegin(); edit != edits.rend(); ++edit) {
      const size_t begin = offset_of((*edit)["range"]["start"]);
      text.replace(begin, offset_of((*edit)["range"]["end"]) - begin, (*edit)["newText"].get<std::string>());
    }
    return text;
  }

  void take(std::string_view bytes) {
    received.push_back(Json::parse(bytes.substr(bytes.find('{'))));
    const Json& message = received.back();
    if (message.value("method", "") == "textDocument/publishDiagnostics")
      diagnostics[message["params"]["uri"]] = message["params"]["diagnostics"];
  }

  const std::string folder = "work/clean_coupe/";
  Workplace place;
  std::map<std::string, std::string> texts;
  std::vector<Json> received;
  std::map<std::string, Json> diagnostics;
  std::shared_ptr<CountingTree> disk = std::make_shared<CountingTree>();
  lsp::Server server{{.files = {disk, place.path(), &host::computer()}},
                     [this](std::string_view bytes) { take(bytes); }};
};

}  // namespace scrutineer::testing
