#pragma once

#include <string_view>

#include "io/source.hpp"

// What a bad copy, save or download leaves in a file's place. Each function throws a ReadError that names it.
namespace scrutineer::formats {

/// Zero bytes, a web page or a Git LFS pointer, which no kind of file begins with.
void refuse_stand_in(std::string_view head);

/// A text that has lost a stretch to zero bytes, or is no text at all. An empty one is sound.
void refuse_damaged_text(std::string_view text);

/// By its first bytes. `kind` is one of the choices of `file.damage_as`; any other is only held against
/// stand-ins.
void refuse_wrong_content(io::Source& source, std::string_view kind);

}  // namespace scrutineer::formats
