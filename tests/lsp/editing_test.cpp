#include "core/utf8.hpp"
#include "lsp/client.hpp"
#include "support/places.hpp"

namespace scrutineer::testing {
namespace {

using namespace ::testing;

const std::string engine = "data/engine.ini";
const std::string config = "extension/ext_config.ini";
const std::string no_curve = "engine.ini engine-ini/missing-table";

TEST_F(Editor, ShowsAFaultAsItIsTypedAndClearsItWithoutWritingAnything) {
  const std::string saved = on_disk(engine);
  open(engine, saved);
  EXPECT_THAT(shown(), IsEmpty());
  EXPECT_TRUE(diagnostics.contains(uri(engine)));
  type(engine, "power.lut", "powr.lut");
  EXPECT_THAT(shown(), ElementsAre(no_curve));
  EXPECT_EQ(diagnostics[uri(engine)][0]["severity"], 1);
  EXPECT_EQ(on_disk(engine), saved);
  type(engine, "powr.lut", "power.lut");
  EXPECT_THAT(shown(), IsEmpty());
  type(engine, "power.lut", "powr.lut");
  EXPECT_THAT(shown(), SizeIs(1));
  tell("textDocument/didClose", {{"textDocument", {{"uri", uri(engine)}}}});
  EXPECT_THAT(shown(), IsEmpty());
}

TEST_F(Editor, ShowsAChangeToOneFileInTheFileThatNeedsIt) {
  type("data/lods.ini", "coupe.kn5", "coupe_lod_b.kn5");
  EXPECT_THAT(shown(), Contains(StartsWith("lights.ini ")));
  type("data/lods.ini", "coupe_lod_b.kn5", "coupe.kn5");
  EXPECT_THAT(shown(), IsEmpty());

  type(engine, "power.lut", "unsaved.lut");
  EXPECT_THAT(shown(), ElementsAre(no_curve));
  open("data/unsaved.lut", on_disk("data/power.lut"));
  EXPECT_THAT(shown(), IsEmpty());
}

TEST_F(Editor, ShowsWhatCheckFindsAfterAnyEdits) {
  place.add_car("faulty_coupe", ".");
  const std::string data = "../faulty_coupe/data/";
  for (const auto& [file, from, to] : {std::tuple{"car.ini", "TOTALMASS=", "TOTALMASS=-"},
                                       {"lods.ini", "coupe.kn5", "coupe_lod_b.kn5"},
                                       {"lods.ini", "coupe_lod_b.kn5", "coupe.kn5"},
                                       {"suspensions.ini", "WHEELBASE=", "WHEELBASE=1"}}) {
    type(data + file, from, to);
    const std::vector<std::string> in_editor = shown();
    place.must("rm -rf saved && mkdir saved && cp -r faulty_coupe saved");
    for (const auto& [name, text] : texts) place.write("work/saved/" + name.substr(3), text);
    const std::string checked = place.must(
        R"(scrutineer check saved --format concise | sed -E 's,^[^:]*/([^/:]*):[0-9]+:[0-9]+: [a-z]+: .* \[(.*)\]$,\1 \2,' || :)");
    EXPECT_THAT(in_editor, UnorderedElementsAreArray(split(trim(checked), '\n'))) << file << ": " << to;
  }
}

TEST_F(Editor, ReadsAModelAgainOnlyWhenItWasSavedAndChecksABurstOfKeystrokesOnce) {
  open(engine, on_disk(engine));
  ASSERT_THAT(shown(), IsEmpty());
  disk->models_opened = 0;
  received.clear();
  for (int i = 0; i < 3; ++i) type(engine, "=950", "=950 ");
  server.look_at_disk();
  EXPECT_THAT(shown(), IsEmpty());
  EXPECT_THAT(received, SizeIs(1));
  EXPECT_THAT(hover(engine, "LIMI"), HasSubstr("rpm"));
  EXPECT_EQ(disk->models_opened, 0);

  const std::string model = on_disk("coupe.kn5");
  save("coupe.kn5", replace_all(model, "LIGHT_GAUGE_0", "LIGHT_GAUZE_0"));
  server.look_at_disk();
  EXPECT_THAT(shown(), Contains("lights.ini lights-ini/missing-mesh"));
  save("coupe.kn5", model);
  tell("workspace/didChangeWatchedFiles", {{"changes", Json::array()}});
  EXPECT_THAT(shown(), IsEmpty());
}

TEST_F(Editor, LeavesOtherCarsAloneWhenAFileIsOpenedOrClosed) {
  place.add_car("faulty_coupe", ".");
  const std::string other = "../faulty_coupe/data/engine.ini";
  open(engine, on_disk(engine));
  ASSERT_THAT(shown(), IsEmpty());
  disk->asked.clear();
  open(other, on_disk(other));
  EXPECT_THAT(shown(), Not(IsEmpty()));
  tell("textDocument/didClose", {{"textDocument", {{"uri", uri(other)}}}});
  EXPECT_THAT(shown(), IsEmpty());
  EXPECT_THAT(disk->asked, Each(Not(HasSubstr("clean_coupe"))));
}

TEST_F(Editor, SeesWhatChangedOnDiskAsSoonAsAFileOfTheCarIsOpened) {
  open("data/car.ini", on_disk("data/car.ini"));
  ASSERT_THAT(shown(), IsEmpty());
  save(engine, replace_all(on_disk(engine), "power.lut", "powr.lut"));
  open(engine, on_disk(engine));
  EXPECT_THAT(shown(), ElementsAre(no_curve));
}

TEST_F(Editor, FollowsTheSettingsAndSaysWhenTheyAreBroken) {
  const auto shown_with = [this](std::string_view settings) {
    save("../scrutineer.ini", settings);
    server.look_at_disk();
    return shown();
  };
  type(engine, "power.lut", "powr.lut");
  EXPECT_THAT(shown(), SizeIs(1));
  EXPECT_THAT(shown_with("[levels]\nengine-ini/missing-table = off\ndrive/* = off\n"), IsEmpty());
  EXPECT_THAT(received.back().dump(), HasSubstr("switched off"));
  EXPECT_THAT(shown_with("[scrutineer]\nexclude = clean_*\n"), IsEmpty());
  EXPECT_THAT(shown_with("[levels]\nno/such = off\n"),
              UnorderedElementsAre("engine.ini not-checked", "scrutineer.ini not-checked"));
  EXPECT_EQ(diagnostics[uri("../scrutineer.ini")][0]["range"]["start"]["line"], 1);
  EXPECT_THAT(hover(engine, "LIMI"), HasSubstr("rpm"));
  EXPECT_THAT(shown_with(""), ElementsAre(no_curve));
}

TEST_F(Editor, ObeysABaselineWhereverItWasWrittenFrom) {
  save(engine, replace_all(on_disk(engine), "power.lut", "powr.lut"));
  save("scrutineer.ini", "[scrutineer]\nbaseline = known\n");
  open(engine, on_disk(engine));
  EXPECT_THAT(shown(), ElementsAre("engine.ini not-checked"));
  for (const char* command : {"scrutineer check --write-baseline clean_coupe/known",
                              "cd clean_coupe && rm known && scrutineer check --write-baseline known"}) {
    place.must(command);
    server.look_at_disk();
    EXPECT_THAT(shown(), IsEmpty()) << command;
  }
  type(engine, "INERTIA=0.15", "INERTIA=0");
  EXPECT_THAT(shown(), ElementsAre("engine.ini engine-ini/out-of-range"));
}

TEST_F(Editor, LeavesAloneWhatBelongsToNoCar) {
  save("../notes/engine.ini", "[HEADER]\nVERSION=x\n");
  EXPECT_EQ(hover("../notes/engine.ini", "VERS"), "");
  EXPECT_THAT(completions("../notes/engine.ini", "VERS"), IsEmpty());
  tell("textDocument/didOpen", {{"textDocument", {{"uri", "untitled:1"}, {"text", "[A"}}}});
  server.publish();
  EXPECT_THAT(diagnostics, IsEmpty());
}

TEST_F(Editor, CountsInUtf16UnitsWhateverTheLineEndsAndTheBom) {
  const std::string text = "[EMISSIVE_...]\r\nNAME = RAIN_LAMP ; \r\r\n[EMISSIVE_...]\r\nCOLOR = 1, 1, 1\r\n";
  const std::string first = "[MESH_ADJUSTMENT_é😀] MESHES = NO_LAMP\r\n";
  const auto starts = [this] {
    server.publish();
    std::vector<std::string> all;
    for (const Json& one : diagnostics[uri(config)]) {
      if (one["message"].get<std::string>().find("NO_LAMP") != std::string::npos)
        all.push_back(one["range"]["start"].dump() + one["range"]["end"]["character"].dump());
    }
    return all;
  };
  save(config, std::string(utf8_bom) + text);
  open(config, first + text + "NAME = NO_LAMP\r\n");
  EXPECT_THAT(starts(),
              UnorderedElementsAre(R"({"character":31,"line":0}38)", R"({"character":7,"line":6}14)"));
  set(config, std::string(utf8_bom) + first);
  EXPECT_THAT(starts(), ElementsAre(R"({"character":32,"line":0}39)"));

  const Json range{{"start", {{"line", 0}, {"character", 32}}}, {"end", {{"line", 0}, {"character", 34}}}};
  tell("textDocument/didChange",
       {{"textDocument", {{"uri", uri(config)}}},
        {"contentChanges", Json::array({Json{{"range", range}, {"text", "RAIN"}}})}});
  EXPECT_THAT(shown(), IsEmpty());
}

TEST_F(Editor, StillSeesTheEncodingThatItsTextHides) {
  const std::string text = on_disk(engine);
  save(engine, "\xFF\xFE" + to_utf16(text));
  open(engine, text);
  EXPECT_THAT(shown(), Contains(StartsWith("engine.ini ")));
  save(engine, "; 90\xB0\n" + text);
  set(engine, "; 90\uFFFD\n" + text);
  tell("textDocument/didSave", {{"textDocument", {{"uri", uri(engine)}}}});
  EXPECT_THAT(shown(), Contains(StartsWith("engine.ini ")));
  type(engine, "\uFFFD", " degrees");
  EXPECT_THAT(shown(), IsEmpty());
}

TEST_F(Editor, NamesOtherFilesTheWayTheEditorReachedTheCar) {
  place.must("ln -s clean_coupe 'my [car]'");
  const std::string base = "file://" + place.path("work/my%20%5bcar%5d/data/");
  const std::string text = replace_all(on_disk("data/lods.ini"), "coupe.kn5", "coupe_lod_b.kn5");
  tell("textDocument/didOpen", {{"textDocument", {{"uri", base + "lods.ini"}, {"text", text}}}});
  server.publish();
  EXPECT_THAT(diagnostics, AllOf(Contains(Key(base + "lods.ini")), Contains(Key(base + "lights.ini"))));
}

TEST_F(Editor, OffersAFixAndACommentThatEachClearTheFinding) {
  open(engine, replace_all(replace_all(on_disk(engine), "power.lut", "powr.lut"), "\n", "\r\n"));
  const std::string faulty = texts[engine];
  const Json actions = ask_after("codeAction", engine, "POWER_");
  ASSERT_THAT(actions, SizeIs(2));
  EXPECT_THAT(edited(faulty, actions[0]["edit"]["changes"][uri(engine)]), HasSubstr("=power.lut\r\n"));
  EXPECT_EQ(actions[1]["title"], "Ignore engine-ini/missing-table here");
  for (const Json& action : actions) {
    set(engine, edited(faulty, action["edit"]["changes"][uri(engine)]));
    EXPECT_THAT(shown(), Not(Contains(no_curve))) << texts[engine];
  }
  EXPECT_THAT(texts[engine], HasSubstr("; scrutineer: ignore engine-ini/missing-table\r\nPOWER_CURVE"));
}

TEST_F(Editor, IgnoresThroughTheSettingsWhereACommentCannotStand) {
  type("data/final.rto", "\n", "\n\n");
  ASSERT_THAT(shown(), SizeIs(1));
  const Json asked{{"textDocument", {{"uri", uri("data/final.rto")}}},
                   {"range", diagnostics[uri("data/final.rto")][0]["range"]}};
  const Json changes = ask("textDocument/codeAction", asked)["result"].back()["edit"]["documentChanges"];
  EXPECT_EQ(changes[0]["uri"], uri("scrutineer.ini"));
  open("scrutineer.ini", edited("", changes[1]["edits"]));
  EXPECT_THAT(shown(), IsEmpty()) << texts["scrutineer.ini"];
}

TEST_F(Editor, ExplainsAKeyAndWhatTheGameReallyReads) {
  EXPECT_THAT(hover(engine, "\nINER"), AllOf(HasSubstr("inertia of the engine"), HasSubstr("Unit: kg m²"),
                                             HasSubstr("Usual range: 0."), HasSubstr("reads `0.15`.")));
  type(engine, "INERTIA=0.15", "INERTIA=1,5");
  EXPECT_THAT(hover(engine, "\nINER"), HasSubstr("reads `1`."));
  type(engine, "LIMITER=7500", "LIMITER=7.5e3\nLIMITER=8000 ; rpm");
  EXPECT_THAT(hover(engine, "LIMITER=80"), HasSubstr("reads `7`, from line 9."));
  EXPECT_THAT(hover(engine, "8000 ; r"), Not(HasSubstr("reads")));
  type(engine, "MINIMUM=950", "MINIMUM=");
  EXPECT_THAT(hover(engine, "MINI"), HasSubstr("reads `1000`."));
  type(engine, "[TURBO_0]", "[TURBO_1]");
  EXPECT_THAT(hover(engine, "MAX_BO"), HasSubstr("does not read this line"));
  type(engine, "TORQUE=70", "TORQUE=`a` [b](c)x");
  EXPECT_THAT(hover(engine, "[ENGINE_D"), HasSubstr("`LIMITER_HZ`"));
  EXPECT_THAT(hover(engine, "ALTITUDE"), HasSubstr("does not read it"));
  type(engine, " [b](c)x", " <b>");
  EXPECT_THAT(hover(engine, "TORQ"), HasSubstr("cannot read a number in `` `a` <b> ``"));
}

TEST_F(Editor, GivesTheRangeAndPeakOfALutAsItIsTyped) {
  EXPECT_THAT(hover(engine, "=pow"), AllOf(HasSubstr("from 0 to 8000"), HasSubstr("**240** at 5000")));
  type("data/power.lut", "6500|222", "6500|260");
  EXPECT_THAT(hover(engine, "=pow"), HasSubstr("**260** at 6500"));
}

TEST_F(Editor, CompletesSectionsKeysChoicesAndTheCarsOwnNames) {
  type(engine, "LIMITER_HZ=25", "LIM\n[TU");
  EXPECT_THAT(completions(engine, "7500\nLIM"), AllOf(Contains("LIMITER_HZ="), Not(Contains("INERTIA="))));
  EXPECT_THAT(completions(engine, "\n[TU"), AllOf(Contains("TURBO_1]"), Not(Contains("HEADER]"))));
  EXPECT_THAT(completions(engine, "COAST_CURVE="), ElementsAre("FROM_COAST_REF"));
  EXPECT_THAT(completions(engine, "=pow"), AllOf(Contains("power.lut"), Not(Contains("car.ini"))));
  EXPECT_THAT(completions("data/lights.ini", "NAME="),
              AllOf(Contains("RAIN_LAMP"), Not(Contains("WHEEL_LF"))));
  EXPECT_THAT(completions("data/analog_instruments.ini", "OBJECT_NAME="), Contains("ARROW_RPM"));
  type("data/lights.ini", "[LIGHT_0]", "[LIGHT_ANIMATION_0]\nFILE=\n[LIGHT_0]");
  EXPECT_THAT(completions("data/lights.ini", "FILE="), Contains("steer.ksanim"));
}

TEST_F(Editor, CompletesACspConfig) {
  save("extension/parts/lamps.ini", "[TEMPLATE: Lamp]\n@OUTPUT = EMISSIVE_...\n");
  open(config,
       "[INCLUDE: parts/lamps.ini]\n[Lamp]\nNAME = HEADLAMPS, R\n[Material_Glass]\nMat\n"
       "[SHADER_REPLACEMENT_...]\nMESHES = { material:p }\nSKINS =\n[EM");
  EXPECT_THAT(completions(config, "[INCLUDE: "),
              IsSupersetOf({"parts/lamps.ini", "common/materials_glass.ini"}));
  EXPECT_THAT(completions(config, "S, R"), Contains("RAIN_LAMP"));
  EXPECT_THAT(completions(config, "\nMat"), Contains("Materials = "));
  EXPECT_THAT(completions(config, "material:"), AllOf(Contains("paint"), Not(Contains("RAIN_LAMP"))));
  EXPECT_THAT(completions(config, "SKINS ="), ElementsAre("blue"));
  EXPECT_THAT(completions(config, "\n[EM"), IsSupersetOf({"EMISSIVE_...]", "Lamp]", "Material_Glass]"}));
  EXPECT_THAT(hover(config, "[Material_G"), HasSubstr("common/materials_glass.ini"));
}

TEST_F(Editor, GoesToLutsIncludesAndTemplates) {
  const std::string lamps = "extension/parts/lamps.ini";
  EXPECT_EQ(ask_after("definition", engine, "=pow")["uri"], uri("data/power.lut"));
  EXPECT_EQ(ask_after("definition", engine, "=75"), nullptr);
  save(lamps,
       "[DEFAULTS]\nGlow = 7\n[TEMPLATE: Red EXTENDS Lamp]\n[TEMPLATE: Lamp]\n@OUTPUT = EMISSIVE_...\n");
  open(config, "[INCLUDE: Parts\\lamps.ini]\n[Lamp]\nCOLOR = $Glow, 0, 0\n");
  EXPECT_EQ(ask_after("definition", config, "\\lam")["uri"], uri(lamps));
  EXPECT_EQ(ask_after("definition", config, "[INC")["uri"], uri(lamps));
  const Json found = ask_after("definition", config, "[La");
  EXPECT_EQ(found["uri"], uri(lamps));
  EXPECT_EQ(found["range"]["start"], (Json{{"line", 3}, {"character", 11}}));
}

TEST_F(Editor, AnswersEachBadMessageWithAnErrorAndLivesOn) {
  const std::string next = lsp::framed(R"({"id":"next","method":"nothing"})");
  const std::string huge = R"({"text":")" + std::string(lsp::limits::message_bytes, 'x') + R"("})";
  for (const auto& [bytes, code, reason] : std::vector<std::tuple<std::string, int, std::string>>{
           {lsp::framed("{"), -32700, "not JSON"},
           {lsp::framed("\"\xFF\""), -32700, "UTF-8"},
           {lsp::framed("[]"), -32600, "object"},
           {lsp::framed(R"({"id":{},"method":"shutdown"})"), -32600, "id"},
           {lsp::framed(R"({"id":1,"method":"textDocument/hover","params":[]})"), -32602, "must"},
           {lsp::framed(std::string(100'000, '[')), -32700, "limit of 64"},
           {lsp::framed("[" + replace_all(std::string(200'000, '0'), "0", "0,") + "0]"), -32700,
            "100000 values"},
           {lsp::framed(huge), -32700, "limit of 32 MB"},
           {"Content-Length: 99999999999999999999999\r\n\r\n", -32700, "limit of 32 MB"},
           {"Content-Length: -1\r\n\r\n{}", -32700, "whole number"},
           {"Content-Length: 500\r\n\r\n{}", -32700, "shorter"},
           {"Content-Length: 6\r\n\r\n{}", -32700, "shorter"},
           {"Content-Type: text\r\n\r\n{}", -32700, "no Content-Length"},
           {std::string(20'000, 'x'), -32700, "header"},
           {"rubbish", -32700, "header"}}) {
    SCOPED_TRACE(printable(shortened(bytes, 60)));
    for (const size_t piece : {size_t{1} + bytes.size() / 500, std::string::npos / 2}) {
      received.clear();
      const std::string stream = bytes + next;
      for (size_t at = 0; at < stream.size(); at += piece)
        server.receive(std::string_view(stream).substr(at, piece));
      ASSERT_THAT(received, SizeIs(2));
      EXPECT_EQ(received[0]["error"]["code"], code);
      EXPECT_THAT(received[0]["error"]["message"], HasSubstr(reason));
      EXPECT_EQ(received[1]["id"], "next");
    }
  }
  EXPECT_THAT(hover(engine, "LIMI"), HasSubstr("rpm"));
}

TEST(Uris, OfWindowsAreReadInEachEditorsSpelling) {
  for (const char* uri :
       {"file:///c%3A/My%20Cars/%C3%A9.ini", "file:///C:/My Cars/é.ini", "FILE:/c:/My%20Cars/é.ini",
        "file://localhost/C%3a%5CMy%20Cars%5cé.ini", "file://C:/My%20Cars/é.ini"})
    EXPECT_EQ(lsp::path_of_uri(uri, true), "C:/My Cars/é.ini") << uri;
  EXPECT_EQ(lsp::path_of_uri("file://nas/cars/100%.ini", true), "//nas/cars/100%.ini");
  EXPECT_EQ(lsp::path_of_uri("file:///c%3A/a.ini", false), "/c:/a.ini");
  for (const char* uri : {"untitled:1", "file://nas/a.ini", "file:a.ini", "file:///a%00.ini", ""})
    EXPECT_EQ(lsp::path_of_uri(uri, false), std::nullopt) << uri;
  EXPECT_EQ(lsp::uri_of_path("C:/My Cars/#1.ini"), "file:///c%3A/My%20Cars/%231.ini");
  EXPECT_EQ(lsp::uri_beside("C:/a/b c.kn5", "C:/a/data/x.ini", "file:///C:/a/data/x.ini"),
            "file:///C:/a/b%20c.kn5");
}

TEST(Program, ServesUntilExitAndSaysWhetherItWasShutDown) {
  const std::string start =
      lsp::framed(R"({"id":0,"method":"shutdown"})") + lsp::framed(R"({"id":1,"method":"initialize"})");
  const std::string exit = lsp::framed(R"({"method":"exit"})");
  const auto serve = [](const std::string& input) {
    return host::run_process({build_path("scrutineer"), "lsp", "--stdio"}, input)
        .value_or(host::ProcessResult{-1});
  };
  const host::ProcessResult orderly = serve(start + lsp::framed(R"({"id":2,"method":"shutdown"})") + exit);
  EXPECT_EQ(orderly.status, 0);
  EXPECT_THAT(orderly.out,
              AllOf(HasSubstr("-32002"), HasSubstr("hoverProvider"), EndsWith(R"("result":null})")));
  EXPECT_EQ(serve(start + exit).status, 1);
  EXPECT_EQ(serve(start + "Content-Le").status, 1);
}

TEST(Program, WritesTheIniReferenceThatIsInTheDocs) {
  const host::ProcessResult result =
      Workplace().run(R"(scrutineer rules keys | diff - "$SOURCE/docs/ini-reference.md" | head -20)");
  EXPECT_EQ(result.out + result.err, "") << "Run ci/docs.";
}

TEST(Neovim, ChecksFixesAndCompletesACarAsItIsEdited) {
  const Workplace place;
  place.add_car("clean_coupe", "my cärs");
  const host::ProcessResult result = place.run(R"(cd my*/clean_coupe
    sed -i -e '1s/^/\xEF\xBB\xBF/' -e 's/$/\r/' data/engine.ini extension/ext_config.ini
    nvim --headless --clean -n -S "$SOURCE/editors/neovim/scrutineer.lua" -S "$SOURCE/tests/lsp/modder.lua" </dev/null)");
  EXPECT_EQ(result.status, 0) << result.out << result.err;
  EXPECT_THAT(split(trim(result.out), '\n'),
              ElementsAre(HasSubstr("**240** at 5000"), "definition: power.lut",
                          "typed: engine.ini engine-ini/missing-table <powr.lut>",
                          "fixed: ", HasSubstr("<NO_LAMP>"), "ignored: ", "completed: MATERIALS = paint",
                          "moved: engine.ini engine-ini/missing-table <power.lut>", "moved back: ", "done"));
}

}  // namespace
}  // namespace scrutineer::testing
