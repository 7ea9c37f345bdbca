// batch_writer.hpp: packs RUN commands into one batch, in the format of <manx/wire.h>.
#pragma once
#include <array>
#include <cstdint>
#include <map>
#include <string>

#include "wire/messages.hpp"

namespace manx {

class BatchWriter {
 public:
  // `entry` is the one that runs batches. The batch and its CRC will take at most `max_bytes`.
  BatchWriter(Address entry, size_t word_bytes, size_t max_bytes)
      : entry_(entry), slot_bytes_(2 * word_bytes), max_bytes_(max_bytes) {}

  // With `has_hooks`, the arguments start with a wire::Hooks. Adds nothing and returns false if it does not
  // fit.
  bool add(const WireCommand& run, bool has_hooks, ManxBatchStop stop);

  [[nodiscard]] uint64_t calls() const { return calls_; }
  [[nodiscard]] WireCommand command() const;

 private:
  using Fields = std::array<int64_t, MANX_BATCH_FIELDS>;

  Address entry_;
  size_t slot_bytes_;
  size_t max_bytes_;
  uint64_t calls_ = 0;
  Fields last_{};
  std::string records_;
  std::string packed_hooks_;                                 // they follow the records, the latest first
  std::map<std::string, int64_t, std::less<>> hook_places_;  // from the end
};

}  // namespace manx
