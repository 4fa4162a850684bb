#pragma once

#include <string_view>
#include <vector>

#include "asset/file.hpp"
#include "ini/formats/ini.hpp"

// One file of a config as CSP's parser splits it, before anything is expanded. All views point into the text.
namespace scrutineer::csp {

/// For a model::Script. Throws ReadError past the limit on statements.
std::vector<formats::IniLine> written_lines(const model::File& file, std::string_view text);

/// The items of a value, without their quotes. Empty items and expressions are left out.
std::vector<std::string_view> written_items(std::string_view value);

}  // namespace scrutineer::csp
