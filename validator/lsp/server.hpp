#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string_view>

#include "workspace/settings/scope.hpp"

namespace scrutineer::lsp {

/// The Language Server Protocol over a workspace session. Whatever it is sent, it answers and lives on.
class Server {
 public:
  using Send = std::function<void(std::string_view bytes)>;

  /// Throws UsageError.
  Server(workspace::Scope scope, Send send);
  ~Server();

  /// Takes any piece of the editor's stream. Changes wait for publish() or the next request, so that a burst
  /// of keystrokes costs one check.
  void receive(std::string_view bytes);
  /// Checks what has changed, and sends the diagnostics that differ.
  void publish();
  /// For files that change without the editor's saying so.
  void look_at_disk();

  /// Set once the editor has said `exit`.
  std::optional<int> exit_status() const;

 private:
  class Conversation;

  std::unique_ptr<Conversation> conversation_;
};

/// Serves standard input and output until the input ends or says `exit`, and returns the exit status.
int serve(workspace::Scope scope);

}  // namespace scrutineer::lsp
