// queries.hpp: a launcher's bytes, counted, and the questions that a waiting target answers over them.
#pragma once
#include <cstdint>
#include <random>

#include "target/target.hpp"
#include "wire/messages.hpp"

namespace manx {

class Link {
 public:
  Link(Launcher& launcher, size_t word_bytes) : launcher_(launcher), word_bytes_(word_bytes) {}

  void send(std::string_view bytes);
  std::optional<Death> receive(std::string& bytes, Instant deadline);

  // In both directions together.
  [[nodiscard]] uint64_t byte_count() const { return byte_count_; }

  // Each gives nothing if the target does not answer.
  std::optional<std::string> read_memory(Address address, size_t size);
  std::optional<uint32_t> digest_memory(Address address, size_t size);

 private:
  std::optional<std::string> ask(WireCommand command, size_t answer_size, Duration patience);

  Launcher& launcher_;
  size_t word_bytes_;
  uint64_t byte_count_ = 0;
  std::minstd_rand tokens_{static_cast<uint32_t>(Clock::now().time_since_epoch().count())};
};

}  // namespace manx
