// target.hpp: an image that runs somewhere: a control and its channels, as the board's launcher chooses them.
#pragma once
#include <cstdint>
#include <memory>
#include <mutex>
#include <utility>
#include <vector>

#include "channel/channel.hpp"
#include "control/control.hpp"

namespace manx {

struct TargetParts {
  std::vector<std::unique_ptr<Channel>> channels;  // the first is the link, and the others only bring output
  std::unique_ptr<Control> control;

  template <class Kind, class... Arguments>
  Kind& add_channel(const Arguments&... arguments) {
    return static_cast<Kind&>(*channels.emplace_back(std::make_unique<Kind>(arguments...)));
  }
};

TargetParts make_parts(const Image& image, const Board& board);

// What a farm adds to a board.
class TargetMonitor {
 public:
  virtual ~TargetMonitor() = default;
  virtual void on_started() = 0;
  // Returns whether the firmware is starting afresh, by the reset or by some means of the monitor's.
  virtual bool on_restart(bool was_reset) = 0;
  virtual void on_bytes(std::string_view bytes) = 0;
};

// Any call may throw RigError.
class Target {
 public:
  Target(const Board& board, TargetParts parts) : board_(board), parts_(std::move(parts)) {}

  // Each returns false if the firmware goes on as it was, since there is no means to reset it.
  bool start();
  bool restart();

  void send(std::string_view bytes);

  // Waits, at most until `deadline`, and gives what arrives. A termination comes by itself, after the last
  // bytes.
  std::optional<Termination> receive(std::string& bytes, Instant deadline);

  [[nodiscard]] Control& control() const { return *parts_.control; }
  [[nodiscard]] const Channel& link() const { return *parts_.channels.front(); }

  // In both directions together.
  [[nodiscard]] uint64_t byte_count() const { return byte_count_; }

 private:
  bool reset_and_run();

  const Board& board_;
  std::unique_lock<std::mutex> turn_;
  TargetParts parts_;
  bool was_started_ = false;
  bool has_ended_ = false;  // and the caller has yet to hear of it
  uint64_t byte_count_ = 0;
};

}  // namespace manx
