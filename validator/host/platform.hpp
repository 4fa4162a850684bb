#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "host/process.hpp"
#include "io/source.hpp"

// What differs between systems. Each has its own platform_*.cpp. All text is UTF-8.
namespace scrutineer::host {

/// Readies the process (signals, console, path encoding) and returns its arguments without its own name.
std::vector<std::string> start_process(int argc, char** argv);

std::optional<std::string> environment(const std::string& name);

/// Makes local time UTC for the rest of the run. A ZIP holds local times, and would differ from place to
/// place.
void keep_time_in_utc();

/// The form in which the system's calls take this path, however long it is.
std::string native_path(const std::string& path);

/// Opens a regular file without ever blocking. Throws ReadError.
std::unique_ptr<io::Source> open_file(const std::string& path);

using Append = std::function<void(std::string_view)>;

/// Writes what `fill` appends, and flushes it to disk. Throws UsageError, which names `shown_path`.
void write_in_place(const std::string& path, const std::string& shown_path,
                    const std::function<void(const Append&)>& fill);

enum class Stream { out, err };

/// A terminal that understands colour codes.
bool is_terminal(Stream stream);

/// Writes bytes unchanged. A reader that has left is no error; any other failure of `out` is a UsageError.
void write_stream(Stream stream, std::string_view bytes);

/// What to start for a program's name, so that only PATH is searched. Empty when it is known not to be there.
std::string find_program(const std::string& name);

/// The program has a console of its own that closes with it, as when a file is dropped on it.
bool started_from_desktop();

/// Shows a file in the program that the desktop uses for it.
bool open_on_desktop(const std::string& path);

}  // namespace scrutineer::host
