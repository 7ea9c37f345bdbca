#include "target/target.hpp"

namespace manx {

bool Target::start() {
  if (std::exchange(was_started_, true)) return restart();
  // Two board files may describe one piece of hardware, so the images that need any take turns.
  static std::mutex hardware;
  if (board_.is_hardware() && !board_.is_leased) turn_ = std::unique_lock(hardware);
  control().load();
  const bool is_fresh = reset_and_run();
  if (board_.monitor) board_.monitor->on_started();
  return is_fresh;
}

bool Target::restart() {
  const bool was_reset = reset_and_run();
  return board_.monitor ? board_.monitor->on_restart(was_reset) : was_reset;
}

bool Target::reset_and_run() {
  if (!control().reset()) return false;
  has_ended_ = false;
  for (const auto& channel : parts_.channels) channel->discard();
  control().run();
  return true;
}

void Target::send(std::string_view bytes) {
  byte_count_ += bytes.size();
  parts_.channels.front()->send(bytes);
  control().on_sent();
}

std::optional<Termination> Target::receive(std::string& bytes, Instant deadline) {
  bytes.clear();
  if (!has_ended_) {
    Poller poller(deadline);
    control().watch(poller);
    for (const auto& channel : parts_.channels) channel->watch(poller);
    poller.wait();
    has_ended_ = control().poll(poller);
    for (const auto& channel : parts_.channels)
      has_ended_ ? channel->drain(bytes) : channel->receive(poller, bytes);
  }
  byte_count_ += bytes.size();
  if (board_.monitor && !bytes.empty()) board_.monitor->on_bytes(bytes);
  // The last bytes may end the test that was running.
  if (!bytes.empty() || !std::exchange(has_ended_, false)) return std::nullopt;
  return control().explain_end();
}

}  // namespace manx
