#include "control/openocd.hpp"

#include <fmt/format.h>

#include <cctype>
#include <cstdlib>
#include <system_error>
#include "support/text.hpp"
#include "system/interruption.hpp"
#include "system/loopback.hpp"
#include "system/output_file.hpp"
#include "system/waiting.hpp"

namespace manx {
namespace {

// It ends each command and each reply.
constexpr char terminator = '\x1a';
// It starts a reply, since a configuration file may print on the same stream.
constexpr std::string_view reply_mark = "manx-reply:";

std::vector<std::string> command_line(const Board& board, bool serves_gdb) {
  std::vector<std::string> words{
      board.openocd.program, "-c",
      fmt::format("bindto 127.0.0.1; tcl_port pipe; telnet_port disabled; gdb_port {}",
                  serves_gdb ? "0" : "disabled")};
  if (!board.folder.empty()) words.insert(words.end(), {"-s", board.folder});
  words.insert(words.end(), board.openocd.arguments.begin(), board.openocd.arguments.end());
  if (!board.openocd.probe.empty())
    words.insert(words.end(), {"-c", "adapter serial " + tcl_word(board.openocd.probe)});
  return words;
}

}  // namespace

std::string tcl_word(std::string_view text) {
  std::string word = "\"";
  for (const char next : text) {
    const auto byte = static_cast<uint8_t>(next);
    word += std::isalnum(byte) != 0 || contains("/._-", {&next, 1}) ? std::string(1, next)
                                                                    : fmt::format("\\{:03o}", byte);
  }
  return word + '"';
}

std::vector<uint32_t> numbers_in(std::string_view reply) {
  std::vector<uint32_t> numbers;
  for (const std::string_view word : split(reply, " \n"))
    numbers.push_back(static_cast<uint32_t>(std::strtoull(std::string(word).c_str(), nullptr, 0)));
  return numbers;
}

OpenOcd::OpenOcd(const Board& board, bool serves_gdb) : board_(board) {
  try {
    Pipe tcl = Pipe::both_ways();
    Pipe messages = Pipe::from_child();
    process_.emplace(board.keeping,
                     KeptProcess::Launch{command_line(board, serves_gdb),
                                         {tcl.theirs.get(), tcl.theirs.get(), messages.theirs.get()},
                                         {&tcl.ours, &messages.ours},
                                         true,
                                         fmt::format("shutdown{}", terminator)});
    tcl_ = std::move(tcl.ours);
    messages_ = std::move(messages.ours);
  } catch (const std::system_error& error) {
    throw RigError(fmt::format("cannot start {}: {}", board.openocd.program, error.what()),
                   "install OpenOCD (on Debian: sudo apt install openocd), or put it on PATH");
  }
  must("reach the chip", "target current");
  gdb_port_ = announced_port(messages_text_, " for gdb");
}

// Some probes must be replugged if OpenOCD is killed while it holds them.
OpenOcd::~OpenOcd() {
  if (is_sound_ && process_->may_be_kept()) {
    process_->give_back();
    return;
  }
  const Instant limit = Clock::now() + std::chrono::seconds(2);
  if (!write_all(tcl_.get(), fmt::format("shutdown{}", terminator))) return;
  while (!process_->has_ended(Clock::now() + std::chrono::milliseconds(2)) && Clock::now() < limit)
    read_messages(messages_, messages_text_);
}

std::optional<std::string> OpenOcd::try_to(std::string_view script, Duration patience) {
  // A reply has no status of its own.
  write_all(tcl_.get(),
            fmt::format("format {}%d%s [expr {{[catch {{{}}} manx_result] != 0}}] [set manx_result]{}",
                        reply_mark, script, terminator));
  const Instant deadline = Clock::now() + patience;
  // Only putting an image on the chip is given longer.
  Waiting waiting(patience > usual_patience ? "flash" : "");
  std::string reply;
  while (tcl_ && !reply.ends_with(terminator)) {
    if (was_interrupted() || Clock::now() >= deadline) {
      is_sound_ = false;
      throw RigError(fmt::format("OpenOCD did not answer within {}", format_duration(patience)),
                     "unplug the probe, and plug it in again");
    }
    wait_readable({tcl_.get(), messages_.get()}, Clock::now() + std::chrono::milliseconds(200));
    waiting.show();
    if (!read_available(tcl_.get(), reply)) tcl_ = Descriptor();
    read_messages(messages_, messages_text_);
  }
  const size_t mark = reply.rfind(reply_mark);
  if (!tcl_ || mark == npos) return std::nullopt;
  reply.erase(0, mark + reply_mark.size()).pop_back();
  if (reply.starts_with('0')) return reply.substr(1);
  messages_text_ += reply.substr(1) + '\n';
  return std::nullopt;
}

std::string OpenOcd::must(std::string_view purpose, std::string_view script, Duration patience) {
  std::optional<std::string> result = try_to(script, patience);
  if (!result) throw failure(purpose);
  return std::move(*result);
}

RigError OpenOcd::failure(std::string_view purpose) const {
  is_sound_ = false;
  return explain_openocd_failure(purpose, messages_text_, board_);
}

}  // namespace manx
