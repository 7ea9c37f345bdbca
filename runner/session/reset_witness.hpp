// reset_witness.hpp: finds out whether an expected reset has destroyed a message before any of it arrived.
//
// Within CHECK_RESETS the target notes the start of each message in a word of RAM, which outlasts the reset.
#pragma once
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "session/rig.hpp"
#include "support/text.hpp"

namespace manx {

class ResetWitness {
 public:
  // `counter` is that of the next frame.
  void on_event(uint32_t counter) { first_unheard_ = counter; }
  void on_waiting(std::string_view payload) { address_ = load<uint32_t>(payload); }

  [[nodiscard]] bool saw_lost_message(Rig& rig) const {
    constexpr uint32_t max_frames_between = 256;
    constexpr uint32_t max_age = 1 << 16;
    if (address_ == 0) return false;
    const std::optional<std::string> word = rig.read_memory(address_, sizeof(uint32_t));
    if (!word) return true;
    const uint32_t counter = wire::witness_for(load<uint32_t>(*word));
    if (counter - first_unheard_ < max_frames_between) return true;
    if (first_unheard_ - counter > max_age) rig.on_witness_overwritten(address_);
    return false;
  }

 private:
  Address address_ = 0;
  uint32_t first_unheard_ = 0;
};

}  // namespace manx
