#include <algorithm>
#include <chrono>

#include "host/platform.hpp"
#include "host/standard_input.hpp"
#include "lsp/server.hpp"

namespace scrutineer::lsp {

int serve(workspace::Scope scope) {
  using namespace std::chrono_literals;
  using Clock = std::chrono::steady_clock;
  constexpr auto between_looks = 500ms;
  Server server(std::move(scope),
                [](std::string_view bytes) { host::write_stream(host::Stream::out, bytes); });
  host::StandardInput input;
  for (auto next_look = Clock::now() + between_looks; !server.exit_status();) {
    // All that was typed during the last check comes in one piece.
    const std::optional<std::string> bytes = input.take(between_looks);
    if (!bytes) break;
    server.receive(*bytes);
    server.publish();
    const auto start = Clock::now();
    if (start < next_look) continue;
    server.look_at_disk();
    // However many cars are open, looking takes at most a fifth of the time.
    const Clock::duration pause = std::max<Clock::duration>(between_looks, 4 * (Clock::now() - start));
    server.publish();
    next_look = Clock::now() + pause;
  }
  return server.exit_status().value_or(1);
}

}  // namespace scrutineer::lsp
