// target.hpp: starts an image somewhere, and carries bytes to and from it.
//
// A launcher knows nothing of frames or tests. Destroying it stops everything that it started.
#pragma once
#include <memory>
#include <mutex>

#include <algorithm>
#include "board/board.hpp"
#include "processor/unwinder.hpp"

namespace manx {

// The firmware ended its own process or emulator.
struct Death {
  std::string cause;
  bool is_orderly = false;  // an exit with status 0
  std::optional<ArmRegisters> registers;
};

// Any call may throw RigError.
class Launcher {
 public:
  virtual ~Launcher() = default;

  // Returns false if the target was already running.
  virtual bool start() = 0;

  // As Rig::restart.
  virtual bool restart() = 0;

  // Never blocks. Bytes that a stuck target has no room for are lost, as on a wire.
  virtual void send(std::string_view bytes) = 0;

  // Waits, at most until `deadline`, and appends what arrives. A death comes after the last bytes.
  virtual std::optional<Death> receive(std::string& bytes, Instant deadline) = 0;

  // As Rig::has_unread_bytes.
  [[nodiscard]] virtual bool has_unread_bytes() const { return false; }

  // Whether the target could hold another build than the image.
  [[nodiscard]] virtual bool may_be_stale() const { return false; }

  // What to check when the target says nothing.
  [[nodiscard]] virtual std::string advice_on_silence() const = 0;

  // Of the serial port that carries the link, or 0.
  [[nodiscard]] virtual unsigned baud() const { return 0; }

  // For an ARM core that can be stopped. It stays stopped until restart().
  virtual std::optional<ArmRegisters> stop_core() { return std::nullopt; }
  virtual std::optional<std::string> read_stopped_memory(Address /*address*/, size_t /*size*/) {
    return std::nullopt;
  }

  // For an image that runs as a process.
  [[nodiscard]] virtual std::optional<pid_t> process() const { return std::nullopt; }
};

// A launcher that lets gdb drive its target, in packets of gdb's remote protocol. It still carries the
// link, and keeps the firmware's semihosting calls from gdb, which would open files for them.
class DebuggableLauncher : public Launcher {
 public:
  // In place of start(). The target is left stopped.
  virtual void start_for_debugger() = 0;

  virtual void send_packet(std::string_view packet) = 0;
  virtual void interrupt() = 0;
  // The next that receive() has set aside for gdb.
  virtual std::optional<std::string> take_packet() = 0;
  // Can be read when receive() may find one.
  [[nodiscard]] virtual int packet_descriptor() const = 0;
};

// Two board files may describe one piece of hardware, so the images that need any take turns.
std::unique_lock<std::mutex> await_turn_at_hardware(const Board& board);

std::unique_ptr<Launcher> make_launcher(const Image& image, const Board& board);

// For a target that is known to hold the image, and says nothing.
std::string advice_on_start_up(const Board& board);

// A restart would run the new file with the old one's addresses. Throws RigError.
void refuse_changed_image(const Image& image);

}  // namespace manx
