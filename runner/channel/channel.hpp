// channel.hpp: the seam that carries bytes to and from a target. It knows nothing of frames or tests.
#pragma once
#include <optional>
#include <string>
#include <string_view>

#include "system/interruption.hpp"

namespace manx {

// Any call may throw RigError.
class Channel {
 public:
  virtual ~Channel() = default;

  virtual void open() {}
  // These three are for a command that needs the port to itself, as a flasher does.
  [[nodiscard]] virtual bool exists() const { return true; }
  virtual void close() {}
  virtual void reopen() { open(); }

  // Never blocks. Bytes that a stuck target has no room for are lost, as on a wire.
  virtual void send(std::string_view bytes) = 0;

  // Says what to wait for. After the wait, receive() appends what has arrived.
  virtual void watch(Poller& /*poller*/) const {}
  virtual void receive(const Poller& poller, std::string& bytes) = 0;

  // The target has stopped. Appends the last of what it sent.
  virtual void drain(std::string& bytes) = 0;

  // Drops what is on its way, in both directions.
  virtual void discard() = 0;

  // Whether the target has yet to take what was sent. Only a channel that loses nothing can know.
  [[nodiscard]] virtual bool has_unread_bytes() const { return false; }

  // For a channel that the user has named, and that could lead to another board or to none.
  struct Port {
    unsigned baud = 0;  // 0 if it has no rate
    std::string advice_on_silence;
  };
  [[nodiscard]] virtual std::optional<Port> port() const { return std::nullopt; }
};

}  // namespace manx
