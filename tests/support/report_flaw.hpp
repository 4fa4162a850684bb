#pragma once

#include <algorithm>
#include <nlohmann/json.hpp>
#include <pugixml.hpp>

#include "core/text.hpp"
#include "core/utf8.hpp"
#include "report/formats.hpp"

namespace scrutineer::testing {

/// How the text of one format is malformed, or could be taken for a command. Empty when it is sound.
inline std::string_view flaw_in(std::string_view format, const std::string& text) {
  const auto is_control = [](char c) { return static_cast<unsigned char>(c) < ' ' && !is_blank(c); };
  if (find_invalid_utf8(text) != std::string::npos) return "it is not UTF-8";
  if (std::any_of(text.begin(), text.end(), is_control)) return "it holds a control character";
  if (format == "json" || format == "sarif" || format == "gitlab")
    return nlohmann::json::accept(text) ? "" : "it is not JSON";
  if (format == "junit")
    return pugi::xml_document().load_buffer(text.data(), text.size()) ? "" : "it is not XML";
  if (format == "html") return text.find("<injected") == std::string::npos ? "" : "it lets markup through";
  const bool commands =
      ("\n" + text).find("\n::injected") != std::string::npos || text.find("##[") != std::string::npos;
  return commands && format != "markdown" ? "it lets a workflow command through" : "";
}

/// The first flaw in any format, after the format's name. Empty when there is none.
inline std::string report_flaw(TargetReport target) {
  const Report report{.targets = {std::move(target)}};
  for (const report::Format& format : report::formats()) {
    const std::string_view flaw = flaw_in(format.name, format.write(report, {.verbose = true}));
    if (!flaw.empty()) return std::string(format.name).append(": ").append(flaw);
  }
  return "";
}

}  // namespace scrutineer::testing
