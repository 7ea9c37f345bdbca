// openocd.hpp: an OpenOCD process, and the Tcl commands that the runner gives it.
//
// OpenOCD's ports have no login, and its Tcl can run any program. So Tcl goes over its standard input
// and output, and it listens on no port, except on loopback for a debugger.
#pragma once
#include <cstdint>
#include <vector>

#include "board/board.hpp"
#include "system/child_process.hpp"

namespace manx {

// Any call may throw RigError.
class OpenOcd {
 public:
  static constexpr Duration usual_patience = std::chrono::seconds(30);

  OpenOcd(const Board& board, bool serves_gdb);
  OpenOcd(const OpenOcd&) = delete;
  ~OpenOcd();

  // Gives nothing if the command fails.
  std::optional<std::string> try_to(std::string_view script, Duration patience = usual_patience);
  // `purpose` completes "OpenOCD could not".
  std::string must(std::string_view purpose, std::string_view script, Duration patience = usual_patience);

  // The error for the command that has just failed.
  [[nodiscard]] RigError failure(std::string_view purpose) const;

  // The end of its log.
  [[nodiscard]] const std::string& messages() const { return messages_text_; }
  void drain_messages() { read_messages(messages_, messages_text_); }
  void forget_messages() { messages_text_.clear(); }

  [[nodiscard]] uint16_t gdb_port() const { return gdb_port_; }

 private:
  const Board& board_;
  std::optional<KeptProcess> process_;
  Descriptor tcl_;
  Descriptor messages_;
  std::string messages_text_;
  uint16_t gdb_port_ = 0;
  // After any trouble the next runner starts afresh, since the probe may have been unplugged.
  mutable bool is_sound_ = true;
};

// A Tcl word that stands for `text` and does nothing else.
std::string tcl_word(std::string_view text);

// The numbers in a reply. Words that are not numbers give 0.
std::vector<uint32_t> numbers_in(std::string_view reply);

// Words what OpenOCD's log says went wrong, with the next step.
RigError explain_openocd_failure(std::string_view purpose, std::string_view messages, const Board& board);

}  // namespace manx
