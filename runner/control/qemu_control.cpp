#include "control/qemu_control.hpp"

#include <fmt/format.h>

#include <cerrno>
#include <charconv>
#include <csignal>

#include <algorithm>
#include <system_error>
#include "crash/causes.hpp"
#include "support/text.hpp"
#include "system/interruption.hpp"
#include "system/output_file.hpp"

namespace manx {
namespace {

constexpr size_t max_write_bytes = 65536;

uint32_t hex_number(std::string_view digits) {
  uint32_t number = 0;
  std::from_chars(digits.begin(), digits.end(), number, 16);
  return number;
}

// QEMU prints the registers before it aborts, as "R13=20000fe0".
std::optional<ArmRegisters> registers_in(std::string_view messages) {
  ArmRegisters registers;
  for (size_t number = 0; number < registers.r.size(); ++number) {
    const size_t at = messages.rfind(fmt::format("R{:02}=", number));
    if (at == npos) return std::nullopt;
    registers.r[number] = hex_number(messages.substr(at + 4, 8));
  }
  return registers;
}

}  // namespace

std::vector<std::string> QemuLauncher::command() const {
  std::vector<std::string> words{board_.qemu_program};
  words.insert(words.end(), board_.qemu_arguments.begin(), board_.qemu_arguments.end());
  words.insert(words.end(), {"-nodefaults", "-no-user-config", "-display", "none", "-S", "-kernel",
                             image_.path(), "-chardev", "stdio,id=link,signal=off", "-serial", "chardev:link",
                             "-chardev", "socket,id=stub,fd=3", "-gdb", "chardev:stub"});
  if (board_.qemu_wire >= 0)
    words.insert(words.end(), {"-chardev", "socket,id=wire,fd=4", "-serial", "chardev:wire"});
  if (uses_semihosting())
    words.insert(words.end(), {"-semihosting-config", "enable=on,target=gdb,userspace=on,arg=manx"});
  return words;
}

void QemuLauncher::start_for_debugger() {
  qemu_.reset();
  refuse_changed_image(image_);
  try {
    serial_in_ = Pipe::to_child();
    Pipe serial_out = Pipe::from_child();
    Pipe messages = Pipe::from_child();
    Pipe stub = Pipe::both_ways();
    std::vector descriptors{serial_in_.theirs.get(), serial_out.theirs.get(), messages.theirs.get(),
                            stub.theirs.get()};
    if (board_.qemu_wire >= 0) descriptors.push_back(board_.qemu_wire);
    std::vector<std::string> words = command();
    counter_.prepare(words, descriptors);
    qemu_.emplace(words, descriptors);
    serial_out_ = std::move(serial_out.ours);
    messages_ = std::move(messages.ours);
    stub_ = GdbStub(std::move(stub.ours));
  } catch (const std::system_error& error) {
    throw RigError(fmt::format("cannot start {}: {}", board_.qemu_program, error.what()),
                   "install QEMU (on Debian: sudo apt install qemu-system-arm), or put it on PATH");
  }
  messages_text_.clear();
  stub_said_exit_ = false;
  console_input_.clear();
  waiting_read_.reset();
  is_stopped_ = false;
  counter_.arm(stub_);
}

bool QemuLauncher::start() {
  start_for_debugger();
  watch_.arm_new_emulator(stub_);
  stub_.send("c");
  return true;
}

void QemuLauncher::send_packet(std::string_view packet) {
  last_request_ = packet;
  if (resumes_target(packet)) counter_.rearm(stub_);
  stub_.send(packet);
}

// A read that waits has stopped the core already. It ends as one that Ctrl-C broke.
void QemuLauncher::interrupt() {
  if (!std::exchange(waiting_read_, std::nullopt)) return stub_.interrupt();
  is_stopped_ = false;
  stub_.send("F-1,4,C");
}

// A semihosting call stops the core too, so any packet will do as the answer.
bool QemuLauncher::stop() {
  if (!std::exchange(is_stopped_, true)) {
    stub_.interrupt();
    if (!stub_.await_packet()) return false;
  }
  return stub_.is_open();
}

// QEMU puts the image's bytes back and resets every device. The start-up code does the rest, as on a board.
bool QemuLauncher::restart() {
  if (!qemu_ || !stop() || !stub_.monitor("system_reset")) {
    // The firmware may have brought QEMU down meanwhile. Anything else is the rig's failure.
    if (qemu_ && !stub_.is_open()) explain_exit();
    return start();
  }
  std::string stale;
  read_available(serial_out_.get(), stale);
  console_input_.clear();
  waiting_read_.reset();
  is_stopped_ = false;
  watch_.arm_after_reset(stub_);
  stub_.send("c");
  return true;
}

void QemuLauncher::send(std::string_view bytes) {
  if (uses_semihosting()) {
    console_input_ += bytes;
  } else {
    write_all(serial_in_.ours.get(), bytes);
    counter_.wake();
  }
}

// QEMU 10 reports no breakpoint, step or exit in a run that an "F" packet resumed. So the answer asks it to
// stay stopped, as after a Ctrl-C, and the run goes on with "c". That keeps a debugger's single step too.
void QemuLauncher::answer_call(int64_t result, int error) {
  stub_.send(fmt::format("F{:x},{:x},C", result, error));
  stub_.send("c");
  stub_.await_packet();
}

void QemuLauncher::finish_read() {
  if (!waiting_read_ || console_input_.empty()) return;
  const size_t count = std::min(waiting_read_->size, console_input_.size());
  stub_.write_memory(waiting_read_->address, std::string_view(console_input_).substr(0, count));
  console_input_.erase(0, count);
  waiting_read_.reset();
  is_stopped_ = false;
  answer_call(static_cast<int64_t>(count), 0);
}

// A request is like "Fwrite,00000001,20000fa0,00000008".
void QemuLauncher::serve_call(std::string_view request, std::string& bytes) {
  const std::vector<std::string_view> parts = split(request, ",");
  const bool is_transfer = parts.size() == 4;
  const uint32_t file = parts.size() > 1 ? hex_number(parts[1]) : UINT32_MAX;
  const Buffer buffer = is_transfer ? Buffer{hex_number(parts[2]), hex_number(parts[3])} : Buffer();
  if (parts[0] == "Fread" && is_transfer && file == 0) {
    waiting_read_ = buffer;
    is_stopped_ = true;
    return;
  }
  if (parts[0] == "Fwrite" && is_transfer && (file == 1 || file == 2)) {
    if (const auto data = stub_.read_memory(buffer.address, std::min(buffer.size, max_write_bytes))) {
      bytes += *data;
      return answer_call(static_cast<int64_t>(data->size()), 0);
    }
  }
  answer_call(-1, EPERM);
}

std::optional<Death> QemuLauncher::receive(std::string& bytes, Instant deadline) {
  if (!qemu_) return std::nullopt;
  finish_read();
  const bool has_news = stub_.has_packet() || !stub_.is_open();
  const unsigned ready = wait_readable({serial_out_.get(), stub_.descriptor(), messages_.get()},
                                       has_news ? Instant::min() : deadline);
  if ((ready & 1) != 0) read_available(serial_out_.get(), bytes);
  if ((ready & 2) != 0) stub_.pump();
  if ((ready & 4) != 0) read_messages(messages_, messages_text_);
  if (const std::optional<std::string> packet = stub_.take_packet()) {
    if (packet->starts_with('F')) {
      serve_call(*packet, bytes);
    } else if (watch_.is_hit(*packet)) {
      if (const std::optional<std::string> cause = watch_.explain_hit(*packet, stub_)) {
        is_stopped_ = true;
        read_available(serial_out_.get(), bytes);
        return Death{*cause, false, stop_core()};
      }
    } else if (!counter_.serve(*packet, last_request_, stub_)) {
      for_debugger_ = packet;
    }
    stub_said_exit_ = packet->starts_with('W');
  }
  if (stub_.is_open()) return std::nullopt;
  read_available(serial_out_.get(), bytes);
  // The session must first see these bytes, which may end the test that was running.
  if (!bytes.empty()) return std::nullopt;
  return explain_exit();
}

Death QemuLauncher::explain_exit() {
  const int status = qemu_->wait();
  qemu_.reset();
  read_available(messages_.get(), messages_text_);
  const std::vector<std::string_view> lines = split(messages_text_, "\n");
  const auto fatal =
      std::ranges::find_if(lines, [](std::string_view line) { return line.starts_with("qemu: "); });
  if (status == -SIGABRT && fatal != lines.end()) {
    const std::string_view what =
        contains(*fatal, "Lockup") ? "core lockup" : "the firmware did something that stopped QEMU";
    return {fmt::format("{} ({})", what, *fatal), false, registers_in(messages_text_)};
  }
  const bool was_told_to = contains(messages_text_, "terminating on signal");
  if (status >= 0 && uses_semihosting() && stub_said_exit_ && !was_told_to)
    return {fmt::format("exit({}) was called through semihosting", status), false, {}};

  std::string cause = status < 0 ? "QEMU was killed by " + signal_name(-status)
                                 : fmt::format("QEMU ended with status {}", status);
  if (!messages_text_.empty()) cause += '\n' + indent(messages_text_, "    | ");
  throw RigError(trim(cause), status < 0 || was_told_to ? "run again; no test is to blame"
                                                        : "check that this QEMU has the board's machine");
}

std::optional<ArmRegisters> QemuLauncher::stop_core() {
  const std::optional<GdbStub::Registers> values = qemu_ && stop() ? stub_.read_registers() : std::nullopt;
  if (!values) return std::nullopt;
  ArmRegisters registers;
  std::ranges::copy(*values, registers.r.begin());
  return registers;
}

std::optional<std::string> QemuLauncher::read_stopped_memory(Address address, size_t size) {
  return is_stopped_ ? stub_.read_memory(address, size) : std::nullopt;
}

}  // namespace manx
