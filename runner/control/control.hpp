// control.hpp: the seam that loads, resets and halts a target, and reads its memory.
//
// Destroying a control stops everything that it started.
#pragma once
#include <optional>
#include <string>
#include <string_view>

#include "board/board.hpp"
#include "system/interruption.hpp"

namespace manx {

// The firmware ended its process or its emulator, or stopped the core.
struct Termination {
  std::string cause;
  bool is_orderly = false;  // an exit with status 0
  Registers registers;
};

// Lets gdb drive a target, in packets of its remote protocol. It keeps the firmware's semihosting calls
// from gdb, which would open files for them.
class GdbServer {
 public:
  virtual ~GdbServer() = default;

  // In place of loading and starting. The target is left stopped.
  virtual void start_for_debugger() = 0;

  virtual void send_packet(std::string_view packet) = 0;
  virtual void interrupt() = 0;
  // The next that Control::poll has set aside for gdb.
  virtual std::optional<std::string> take_packet() = 0;
};

// Any call may throw RigError.
class Control {
 public:
  virtual ~Control() = default;

  // Called once. Puts the image on the target, and opens the channel.
  virtual void load() {}

  // A restart is reset() and then run(). In between, the channel drops what the old firmware left.
  // Returns false if there is no means to reset.
  virtual bool reset() = 0;
  virtual void run() = 0;

  // An emulator's reset leaves its memory as it was. If it was prepared before it started, it can clear it
  // too.
  virtual void prepare_to_clear() {}
  virtual void clear_at_next_reset() {}

  // Says what to wait for. After the wait, poll() serves the target, and returns whether it has just ended.
  virtual void watch(Poller& /*poller*/) {}
  virtual bool poll(const Poller& /*poller*/) { return false; }
  // Throws RigError if the firmware is not to blame.
  virtual Termination explain_end() { return {}; }

  // Bytes have just gone into the channel.
  virtual void on_sent() {}

  // The core stays halted until the next reset.
  virtual Registers halt() { return {}; }
  virtual std::optional<std::string> read_memory(Address /*address*/, size_t /*size*/) {
    return std::nullopt;
  }
  // A whole word at its own boundary is written in one access.
  virtual bool write_memory(Address /*address*/, std::string_view /*bytes*/) { return false; }

  // These two are for a control that reaches RAM sooner than the link does, and others return false. The
  // first halts the core for read_memory(). After the second, the core runs on.
  virtual bool halt_to_read() { return false; }
  virtual bool write_while_running(Address /*address*/, std::string_view /*bytes*/) { return false; }

  [[nodiscard]] virtual std::optional<ProcessId> process() const { return std::nullopt; }
  virtual GdbServer* gdb_server() { return nullptr; }
};

// A restart would run the new file with the old one's addresses. Throws RigError.
void refuse_changed_image(const Image& image);

RigError stale_firmware(const Image& image);

}  // namespace manx
