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
  return {"SHELL=/bin/sh", fmt::format("{}=0", MANX_FORK_SERVER_VARIABLE),
          fmt::format(MANX_RELOAD_INPUT_VARIABLE "=/proc/{}/fd/{}", getpid(), commands_.theirs.get()),
          fmt::format(MANX_RELOAD_OUTPUT_VARIABLE "=/proc/{}/fd/{}", getpid(), output_.theirs.get()),
          fmt::format(MANX_RELOAD_FOLDER_VARIABLE "=/proc/{}/cwd", getpid())};
}

// A debugger closes the descriptors that it inherits before it starts a program.
std::string DebuggedProcess::redirection() const {
  return fmt::format("</proc/{0}/fd/{1} >/proc/{0}/fd/{2} 2>&1", getpid(), commands_.theirs.get(),
                     output_.theirs.get());
}

void DebuggedProcess::send(std::string_view bytes) { write_all(commands_.ours.get(), bytes); }

std::optional<Death> DebuggedProcess::receive(std::string& bytes, Instant deadline) {
  const unsigned ready = wait_readable({output_.ours.get(), stub_.descriptor(), messages_.get()}, deadline);
  if ((ready & 1) != 0) read_available(output_.ours.get(), bytes);
  if ((ready & 2) != 0) stub_.pump();
  if ((ready & 4) != 0) read_messages(messages_, messages_text_);
  return std::nullopt;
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
