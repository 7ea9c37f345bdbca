#include "channel/rtt_channel.hpp"

#include <manx/detail/rtt.h>

#include <algorithm>
#include <chrono>
#include <cstddef>

namespace manx {
namespace {

constexpr size_t id_at = offsetof(ManxRtt, id);
constexpr size_t up_at = offsetof(ManxRtt, up);
constexpr size_t down_at = offsetof(ManxRtt, down);
constexpr size_t write_offset_at = offsetof(ManxRttRing, write_offset);
constexpr size_t read_offset_at = offsetof(ManxRttRing, read_offset);

}  // namespace

void RttChannel::send(std::string_view bytes) {
  constexpr size_t max_input_bytes = 65536;
  if (input_.size() < max_input_bytes) input_ += bytes;
  next_poll_ = Instant::min();
}

void RttChannel::receive(const Poller& /*poller*/, std::string& bytes) {
  if (Clock::now() < next_poll_) return;
  const bool has_given = give_input();
  if (take_output(bytes) || has_given) last_activity_ = Clock::now();
  // Frames come in bursts, and the firmware waits for each to be taken.
  const Instant now = Clock::now();
  next_poll_ = now + std::min<Duration>((now - last_activity_) / 8, std::chrono::milliseconds(10));
}

void RttChannel::discard() {
  input_.clear();
  memory_.write(address_ + id_at, bytes_of(uint32_t{0}));
  last_activity_ = next_poll_ = Clock::now();
}

bool RttChannel::has_unread_bytes() const {
  if (!input_.empty()) return true;
  const std::optional<Offsets> down = offsets_of(down_at, MANX_RTT_DOWN_BYTES);
  return down && down->write != down->read && up_offsets_if_open();
}

std::optional<RttChannel::Offsets> RttChannel::offsets_of(size_t ring, uint32_t size) const {
  const std::optional<std::string> words = memory_.read(address_ + ring + write_offset_at, sizeof(Offsets));
  if (!words) return std::nullopt;
  const Offsets offsets{load<uint32_t>(*words), load<uint32_t>(words->substr(sizeof(uint32_t)))};
  return offsets.write < size && offsets.read < size ? std::optional(offsets) : std::nullopt;
}

std::optional<RttChannel::Offsets> RttChannel::up_offsets_if_open() const {
  const std::optional<std::string> head =
      memory_.read(address_ + id_at, up_at + offsetof(ManxRttRing, flags) - id_at);
  if (!head) return std::nullopt;
  const std::string_view id = std::string_view(*head).substr(0, head->find('\0'));
  if (id != MANX_RTT_ID && id != MANX_RTT_OTHER_ID) return std::nullopt;
  const auto up = load<ManxRttRing>(std::string_view(*head).substr(up_at - id_at));
  return Offsets{up.write_offset, up.read_offset};
}

bool RttChannel::take_output(std::string& bytes) {
  const std::optional<Offsets> up = offsets_of(up_at, MANX_RTT_UP_BYTES);
  // A restart may come between the two words. A firmware that has written stands still, so true offsets
  // read the same twice.
  if (!up || up->write == up->read || up_offsets_if_open() != up) return false;
  std::string taken;
  for (uint32_t first = up->read; first != up->write;) {
    const uint32_t end = up->write > first ? up->write : uint32_t{MANX_RTT_UP_BYTES};
    const uint32_t word = first - first % 4;
    const std::optional<std::string> part =
        memory_.read(address_ + offsetof(ManxRtt, up_bytes) + word, end - word);
    if (!part) return false;
    taken += part->substr(first - word);
    first = end % MANX_RTT_UP_BYTES;
  }
  if (!memory_.write(address_ + up_at + read_offset_at, bytes_of(up->write))) return false;
  bytes += taken;
  return true;
}

bool RttChannel::give_input() {
  if (input_.empty() || !up_offsets_if_open()) return false;
  const std::optional<Offsets> down = offsets_of(down_at, MANX_RTT_DOWN_BYTES);
  if (!down) return false;
  const size_t count = std::min<size_t>({input_.size(), (down->read - down->write - 1) % MANX_RTT_DOWN_BYTES,
                                         MANX_RTT_DOWN_BYTES - down->write});
  const auto end = static_cast<uint32_t>((down->write + count) % MANX_RTT_DOWN_BYTES);
  const bool is_given =
      count != 0 &&
      memory_.write(address_ + offsetof(ManxRtt, down_bytes) + down->write, input_.substr(0, count)) &&
      memory_.write(address_ + down_at + write_offset_at, bytes_of(end));
  if (is_given) input_.erase(0, count);
  return is_given;
}

}  // namespace manx
