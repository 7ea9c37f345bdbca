#include "control/qemu_control.hpp"

#include <fmt/format.h>

#include <cerrno>
#include <charconv>
#include <csignal>

#include <algorithm>
#include <system_error>
#include "support/text.hpp"
#include "system/interruption.hpp"

namespace manx {
namespace {

constexpr size_t max_write_bytes = 65536;

// QEMU's main loop sleeps while a UART is full, and is woken for each byte, which costs far more than a test.
// A multiplexer reads ahead, but hands a byte on only if the UART asks for it, as those of these machines do.
bool takes_waiting_bytes(std::string_view machine) {
  return machine.starts_with("mps2-") || machine.starts_with("mps3-") || machine == "microbit" ||
         machine == "versatilepb" || machine == "virt";
}

uint32_t hex_number(std::string_view digits) {
  uint32_t number = 0;
  std::from_chars(digits.begin(), digits.end(), number, 16);
  return number;
}

}  // namespace

std::vector<std::string> QemuControl::command() const {
  std::vector<std::string> words{board_.qemu_program.empty() ? std::string(image_.processor().qemu)
                                                             : board_.qemu_program};
  words.insert(words.end(), board_.qemu_arguments.begin(), board_.qemu_arguments.end());
  const bool reads_ahead =
      !uses_semihosting() && std::ranges::any_of(board_.qemu_arguments, takes_waiting_bytes);
  words.insert(words.end(),
               {"-nodefaults", "-no-user-config", "-display", "none", "-S", "-kernel", image_.path(),
                "-chardev", reads_ahead ? "stdio,id=link,signal=off,mux=on" : "stdio,id=link,signal=off",
                "-serial", "chardev:link", "-chardev", "socket,id=stub,fd=3", "-gdb", "chardev:stub"});
  // No byte is this one, so none is taken for a command to QEMU.
  if (reads_ahead) words.insert(words.end(), {"-echr", "256"});
  if (board_.qemu_wire >= 0)
    words.insert(words.end(), {"-chardev", "socket,id=wire,fd=4", "-serial", "chardev:wire"});
  if (uses_semihosting())
    words.insert(words.end(), {"-semihosting-config", "enable=on,target=gdb,userspace=on,arg=manx"});
  return words;
}

void QemuControl::start_for_debugger() {
  qemu_.reset();
  clearer_.reset();
  refuse_changed_image(image_);
  std::vector<std::string> words = command();
  try {
    uart_.open();
    Pipe messages = Pipe::from_child();
    Pipe stub = Pipe::both_ways();
    std::vector descriptors{uart_.input.theirs.get(), uart_.output.theirs.get(), messages.theirs.get(),
                            stub.theirs.get()};
    if (board_.qemu_wire >= 0) descriptors.push_back(board_.qemu_wire);
    counter_.prepare(words, descriptors);
    std::vector ends{&uart_.input.ours,    &uart_.input.theirs, &uart_.output.ours,
                     &uart_.output.theirs, &messages.ours,      &stub.ours};
    if (Descriptor& monitor = counter_.monitor()) ends.push_back(&monitor);
    // These two run in the keeper.
    GdbStub keepers;
    const auto prepare = [&](ProcessId qemu) {
      keepers = GdbStub(stub.ours.duplicate(0));
      clearer_.emplace(image_, qemu, keepers);
    };
    const auto renew = [&] { return clearer_->clear_and_reset(keepers); };
    const SmallPages small_pages;
    qemu_.emplace(
        board_.keeping,
        KeptProcess::Launch{
            .command = words, .descriptors = descriptors, .ends = ends, .prepare = prepare, .renew = renew});

    messages_ = std::move(messages.ours);
    stub_ = GdbStub(std::move(stub.ours));
  } catch (const std::system_error& error) {
    throw RigError(fmt::format("cannot start {}: {}", words[0], error.what()),
                   fmt::format("install QEMU (on Debian: sudo apt install {}), or put it on PATH",
                               image_.processor().qemu_package));
  }
  messages_text_.clear();
  stub_said_exit_ = false;
  // The question clears the last runner's breakpoints.
  if (qemu_->was_taken_over() && !stub_.ask("?")) return start_for_debugger();
  counter_.arm(stub_);
}

QemuControl::~QemuControl() {
  if (qemu_ && qemu_->may_be_kept() && stop() && !was_interrupted()) qemu_->give_back();
}

void QemuControl::send_packet(std::string_view packet) {
  last_request_ = packet;
  if (resumes_target(packet)) counter_.rearm(stub_);
  stub_.send(packet);
}

// A read that waits has stopped the core already. It ends as one that Ctrl-C broke.
void QemuControl::interrupt() {
  if (!std::exchange(waiting_read_, std::nullopt)) return stub_.interrupt();
  is_stopped_ = false;
  stub_.send("F-1,4,C");
}

// A semihosting call stops the core too, so any packet will do as the answer.
bool QemuControl::stop() {
  if (!std::exchange(is_stopped_, true)) {
    stub_.interrupt();
    if (!stub_.await_packet()) return false;
  }
  return stub_.is_open();
}

// QEMU puts the image's bytes back and resets every device. The start-up code does the rest, as on a board.
bool QemuControl::reset() {
  watch_hit_.reset();
  const bool clears = std::exchange(must_clear_, false);
  if (qemu_ && stop() &&
      (clears ? clearer_ && clearer_->clear_and_reset(stub_) : stub_.monitor("system_reset"))) {
    watch_.arm_after_reset(stub_);
    return true;
  }
  // The firmware may have brought QEMU down meanwhile. Anything else is the rig's failure.
  if (qemu_ && !stub_.is_open()) explain_end();
  start_for_debugger();
  if (const std::optional<ProcessId> qemu = qemu_->own_child(); qemu && will_clear_)
    clearer_.emplace(image_, *qemu, stub_);
  watch_.arm_new_emulator(stub_);
  return true;
}

void QemuControl::run() {
  waiting_read_.reset();
  is_stopped_ = false;
  stub_.send("c");
}

void QemuControl::on_sent() {
  if (!uses_semihosting()) counter_.wake();
}

// QEMU 10 reports no breakpoint, step or exit in a run that an "F" packet resumed. So the answer asks it to
// stay stopped, as after a Ctrl-C, and the run goes on with "c". That keeps a debugger's single step too.
void QemuControl::answer_call(int64_t result, int error) {
  stub_.send(fmt::format("F{:x},{:x},C", result, error));
  stub_.send("c");
  stub_.await_packet();
}

void QemuControl::finish_read() {
  if (!waiting_read_ || console_.input.empty()) return;
  const size_t count = std::min(waiting_read_->size, console_.input.size());
  stub_.write_memory(waiting_read_->address, std::string_view(console_.input).substr(0, count));
  console_.input.erase(0, count);
  waiting_read_.reset();
  is_stopped_ = false;
  answer_call(static_cast<int64_t>(count), 0);
}

// A request is like "Fwrite,00000001,20000fa0,00000008".
void QemuControl::serve_call(std::string_view request) {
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
      console_.output += *data;
      return answer_call(static_cast<int64_t>(data->size()), 0);
    }
  }
  answer_call(-1, EPERM);
}

void QemuControl::watch(Poller& poller) {
  if (!qemu_) return;
  finish_read();
  poller.watch(stub_.descriptor());
  poller.watch(messages_.get());
  if (stub_.has_packet() || !stub_.is_open()) poller.wake_by(Instant::min());
}

bool QemuControl::poll(const Poller& poller) {
  if (!qemu_) return false;
  if (poller.is_ready(stub_.descriptor())) stub_.pump();
  if (poller.is_ready(messages_.get())) read_messages(messages_, messages_text_);
  if (const std::optional<std::string> packet = stub_.take_packet()) {
    stub_said_exit_ = packet->starts_with('W');
    if (packet->starts_with('F')) {
      serve_call(*packet);
    } else if (watch_.is_hit(*packet)) {
      watch_hit_ = watch_.explain_hit(*packet, stub_);
      is_stopped_ = watch_hit_.has_value();
    } else if (!counter_.serve(*packet, last_request_, stub_)) {
      for_debugger_ = packet;
    }
  }
  return watch_hit_ || !stub_.is_open();
}

Termination QemuControl::explain_end() {
  if (watch_hit_) return {*std::exchange(watch_hit_, std::nullopt), false, halt()};
  const int status = qemu_->wait();
  qemu_.reset();
  read_available(messages_.get(), messages_text_);
  const std::vector<std::string_view> lines = split(messages_text_, "\n");
  const auto fatal =
      std::ranges::find_if(lines, [](std::string_view line) { return line.starts_with("qemu: "); });
  if (status == -SIGABRT && fatal != lines.end()) {
    const std::string_view what =
        contains(*fatal, "Lockup") ? "core lockup" : "the firmware did something that stopped QEMU";
    return {fmt::format("{} ({})", what, *fatal), false,
            image_.processor().registers_in_qemu_log(messages_text_)};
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

Registers QemuControl::halt() {
  return qemu_ && stop() ? stub_.read_registers(image_.processor().register_count) : Registers();
}

std::optional<std::string> QemuControl::read_memory(Address address, size_t size) {
  return is_stopped_ ? stub_.read_memory(address, size) : std::nullopt;
}

// QEMU's UARTs take a turn of its main loop for each byte that they receive. Semihosting writes to RAM
// anyway, and a debugger must see no stop that it did not ask for.
bool QemuControl::write_while_running(Address address, std::string_view bytes) {
  if (!qemu_ || is_stopped_ || uses_semihosting() || !last_request_.empty() || stub_.has_packet())
    return false;
  stub_.interrupt();
  // A stop for any other reason is left for poll().
  if (!stub_.await_packet_that_starts("T02")) return false;
  const bool was_written = stub_.write_memory(address, bytes);
  stub_.send("c");
  return was_written;
}

}  // namespace manx
