#include "control/emulator_control.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <csignal>
#include <system_error>

#include "control/board_command.hpp"
#include "support/text.hpp"
#include "system/serial_port.hpp"
#include "system/tcp.hpp"
#include "system/waiting.hpp"

namespace manx {

void EmulatorControl::launch() {
  process_.reset();
  uart_.close();
  messages_text_.clear();
  folder_.emplace();
  if (settings_.offers_tcp) tcp_port_.emplace();
  const Placeholders own{{"{tcp_port}", tcp_port_ ? std::to_string(tcp_port_->number()) : ""},
                         {"{pty}", terminal_path()}};
  std::vector<std::string> words;
  for (const std::string& word : settings_.command)
    words.push_back(fill_placeholders(word, image_.path(), board_, own));
  try {
    Pipe console = Pipe::to_child();
    Pipe messages = Pipe::from_child();
    Pipe lifeline = Pipe::to_child();
    // It is killed at the end, and so cannot remove its own temporary files. The command may be a script,
    // whose children would outlive a runner that is killed.
    process_.emplace(words,
                     std::vector{console.theirs.get(), messages.theirs.get(), messages.theirs.get(),
                                 lifeline.theirs.get()},
                     std::vector{"TMPDIR=" + folder_->path()}, ChildProcess::Group::own_with_lifeline);
    console_ = std::move(console.ours);
    messages_ = std::move(messages.ours);
    lifeline_ = std::move(lifeline.ours);
  } catch (const std::system_error& error) {
    throw RigError(fmt::format("cannot start {}, the board's emulator: {}", words[0], error.code().message()),
                   "install it, or correct the command under [emulator] in the board.toml");
  }
}

Descriptor EmulatorControl::try_port() {
  if (!tcp_port_) return open_pseudo_terminal(terminal_path());
  return connect_to({"127.0.0.1", tcp_port_->number()}, Clock::now() + std::chrono::seconds(1)).socket;
}

void EmulatorControl::start() {
  launch();
  const auto connects = [&] {
    uart_.attach(try_port());
    return uart_.is_open();
  };
  if (!await("offer its port", connects, "check how its command uses {tcp_port} or {pty}") || !await_prompt())
    throw failure(how_it_ended() + " as it started",
                  "try its command by hand; it must stay in the foreground");
}

bool EmulatorControl::await(std::string_view what, const std::function<bool()>& has_happened,
                            std::string_view next_step) {
  const Instant deadline = Clock::now() + settings_.timeout;
  for (Waiting waiting("emulator"); !has_happened(); waiting.show()) {
    if (process_->has_ended()) return false;
    if (Clock::now() >= deadline || was_interrupted())
      throw failure(fmt::format("did not {} within {}", what, format_duration(settings_.timeout)), next_step);
    wait_readable({messages_.get()}, Clock::now() + std::chrono::milliseconds(10));
    read_messages(messages_, messages_text_);
  }
  return true;
}

bool EmulatorControl::await_prompt() {
  return await(
      "show its prompt", [&] { return contains(messages_text_, settings_.prompt); },
      "check the prompt under [emulator], and that the command opens a console on its standard input");
}

// If the emulator has ended, the next poll finds that.
void EmulatorControl::type(const std::vector<std::string>& lines) {
  for (const std::string& line : lines) {
    read_messages(messages_, messages_text_);
    messages_text_.clear();
    write_all(console_.get(), fill_placeholders(line, image_.path(), board_) + '\n');
    if (!await_prompt()) return;
  }
}

bool EmulatorControl::reset() {
  refuse_changed_image(image_);
  if (!process_ || process_->has_ended() || !uart_.is_open() || settings_.reset.empty()) start();
  type(settings_.reset);
  return true;
}

void EmulatorControl::run() { type(settings_.resume); }

void EmulatorControl::watch(Poller& poller) {
  poller.watch(messages_.get());
  // A child of the emulator may keep every descriptor open.
  poller.wake_by(uart_.is_open() ? Clock::now() + std::chrono::milliseconds(100) : Instant::min());
}

bool EmulatorControl::poll(const Poller& poller) {
  if (poller.is_ready(messages_.get())) read_messages(messages_, messages_text_);
  return !uart_.is_open() || process_->has_ended();
}

// QEMU aborts when the firmware does what it cannot model, as at a lockup, and says so. Any other abort may
// be the emulator's own fault, and must not satisfy CHECK_FAULTS.
Termination EmulatorControl::explain_end() {
  if (!process_->has_ended(Clock::now() + std::chrono::seconds(2)))
    throw failure("closed its port", "see what it printed; no test is to blame");
  const std::string ending = how_it_ended();
  const bool blames_firmware =
      contains(messages_text_, "qemu: fatal: ") || contains(messages_text_, "qemu: hardware error: ");
  if (process_->stop() != -SIGABRT || !blames_firmware)
    throw failure(ending, "see what it printed; no test is to blame");
  return {report("aborted"), false, {}};
}

std::string EmulatorControl::how_it_ended() {
  const int status = process_->stop();
  read_messages(messages_, messages_text_);
  return status < 0 ? "was killed by " + signal_name(-status) : fmt::format("ended with status {}", status);
}

RigError EmulatorControl::failure(std::string_view what, std::string_view next_step) const {
  return {report(what), next_step};
}

std::string EmulatorControl::report(std::string_view what) const {
  constexpr size_t max_lines = 10;
  const std::vector<std::string_view> lines = split(messages_text_, "\r\n");
  std::string text = fmt::format("the emulator {}", what);
  for (size_t index = std::max(lines.size(), max_lines) - max_lines; index < lines.size(); ++index)
    text += "\n    | " + printable(lines[index]);
  return text;
}

}  // namespace manx
