#include "debug/debugged_process.hpp"

#include <fmt/format.h>
#include <manx/fork_server.h>
#include <manx/wire.h>

#include <filesystem>

#include <system_error>
#include "support/text.hpp"
#include "system/interruption.hpp"
#include "system/output_file.hpp"

namespace manx {

std::vector<std::string> DebuggedProcess::debugger_variables() const {
  return {
      "SHELL=/bin/sh", fmt::format("{}=0", MANX_FORK_SERVER_VARIABLE),
      fmt::format(MANX_RELOAD_INPUT_VARIABLE "=/proc/{}/fd/{}", own_process(), pipes_.input.theirs.get()),
      fmt::format(MANX_RELOAD_OUTPUT_VARIABLE "=/proc/{}/fd/{}", own_process(), pipes_.output.theirs.get()),
      fmt::format(MANX_RELOAD_FOLDER_VARIABLE "=/proc/{}/cwd", own_process())};
}

// A debugger closes the descriptors that it inherits before it starts a program.
std::string DebuggedProcess::redirection() const {
  return fmt::format("</proc/{0}/fd/{1} >/proc/{0}/fd/{2} 2>&1", own_process(), pipes_.input.theirs.get(),
                     pipes_.output.theirs.get());
}

void DebuggedProcess::run() {
  const size_t word_bytes = image_.elf().word_bytes();
  pipes_.send(command_padding(word_bytes) +
              encode({MANX_COMMAND_RESTART, 0, 0, MANX_RESTART_RELOAD}, word_bytes));
}

void DebuggedProcess::watch(Poller& poller) {
  poller.watch(stub_.descriptor());
  poller.watch(messages_.get());
}

bool DebuggedProcess::poll(const Poller& poller) {
  if (poller.is_ready(stub_.descriptor())) stub_.pump();
  if (poller.is_ready(messages_.get())) read_messages(messages_, messages_text_);
  return false;
}

// It speaks on its standard streams, since it would listen on every network interface.
void DebuggedProcess::start_for_debugger() {
  try {
    Pipe stub = Pipe::both_ways();
    Pipe messages = Pipe::from_child();
    server_.emplace(std::vector<std::string>{"gdbserver", "--wrapper", redirection(), "env", "--", "-",
                                             std::filesystem::absolute(image_.path())},
                    std::vector{stub.theirs.get(), stub.theirs.get(), messages.theirs.get()},
                    debugger_variables());
    stub_ = GdbStub(std::move(stub.ours));
    messages_ = std::move(messages.ours);
  } catch (const std::system_error& error) {
    throw RigError(fmt::format("cannot start gdbserver: {}", error.what()),
                   "install it (on Debian: sudo apt install gdbserver), or leave out --server");
  }
  if (stub_.stop_acknowledging()) return;
  read_messages(messages_, messages_text_);
  throw RigError(trim("gdbserver could not start the image\n" + indent(messages_text_, "    | ")),
                 "check that it is executable (chmod +x), and that debugging is allowed here");
}

}  // namespace manx
