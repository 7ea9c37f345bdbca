// main.cpp: the rtt back end and the runner's channel, with a write-back cache between them.
//
// The back end's variable plays the cache, and a copy of it the RAM, which is all that the probe sees. Lines
// are also written back at random, as when a real cache needs their room. It has not been compared with
// silicon.
#include <fmt/format.h>
#include <manx/arch.h>
#include <manx/detail/rtt.h>
#include <manx/port.h>

#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <random>
#include <string>

#include "channel/rtt_channel.hpp"

extern "C" ManxRtt manx_rtt;

namespace {

constexpr size_t line_bytes = 32;
char* const cache = reinterpret_cast<char*>(&manx_rtt);

std::string ram(sizeof(ManxRtt), '\x55');
std::string as_loaded = ram;  // a line that differs from this is dirty
std::minstd_rand dice(1);     // NOLINT(bugprone-random-generator-seed): every run is the same
std::string heard;

manx::RttChannel channel(0, {[](manx::Address at, size_t size) { return ram.substr(at, size); },
                             [](manx::Address at, std::string_view bytes) {
                               ram.replace(at, bytes.size(), bytes);
                               return true;
                             }});

void evict(size_t line) {
  if (as_loaded.compare(line, line_bytes, cache + line, line_bytes) != 0)
    ram.replace(line, line_bytes, cache + line, line_bytes);
  as_loaded.replace(line, line_bytes, ram, line, line_bytes);
  ram.copy(cache + line, line_bytes, line);
}

// The probe works while the core runs, so it may act between any store and the cleaning of its line.
void let_probe_act() {
  evict(dice() % (ram.size() / line_bytes) * line_bytes);
  if (dice() % 3 != 0) return;
  channel.send("");
  channel.receive(manx::Poller(manx::Instant::min()), heard);
}

}  // namespace

uintptr_t manx_arch_lock() { return 0; }
void manx_arch_unlock(uintptr_t /*earlier*/) {}

void manx_arch_sync_memory(const volatile void* first, size_t size) {
  let_probe_act();
  const auto start = static_cast<size_t>(static_cast<const volatile char*>(first) - cache);
  for (size_t line = start - start % line_bytes; line < start + size; line += line_bytes) evict(line);
}

void manx_idle() {
  static int waits = 0;
  if (++waits < 1'000'000) return;
  fmt::print("the link is stuck\n");
  std::exit(1);
}

// The firmware echoes what it is sent, in pieces that are smaller and larger than either ring.
int main() {
  std::string sent(50'000, 0);
  for (char& byte : sent) byte = static_cast<char>(dice());
  channel.send(sent);
  manx_hostops_open();
  for (size_t done = 0; done < sent.size();) {
    uint8_t piece[1200];
    const size_t size = std::min(1 + dice() % (dice() % 2 == 0 ? 20 : sizeof piece), sent.size() - done);
    for (size_t count = 0; count < size;) count += manx_hostops_read(piece + count, size - count);
    manx_hostops_write(piece, size);
    done += size;
    if (heard != std::string_view(sent).substr(0, done)) {
      fmt::print("the echo is wrong within {} bytes\n", done);
      return 1;
    }
  }
  fmt::print("{} bytes came back\n", heard.size());
}
