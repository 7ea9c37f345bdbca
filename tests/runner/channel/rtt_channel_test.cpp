#include "channel/rtt_channel.hpp"

#include <manx/detail/rtt.h>
#include <manx/test.h>

#include <cstring>

namespace {

// A block in which firmware has written "hello".
struct RttBench {
  RttBench() {
    std::memcpy(block.id, MANX_RTT_ID, sizeof MANX_RTT_ID);
    std::memcpy(block.up_bytes + 3, "hello", 5);
    block.up[0].read_offset = 3;
    block.up[0].write_offset = 8;
  }

  std::string exchange(std::string_view input = "") {
    std::string bytes;
    channel.send(input);
    channel.receive(manx::Poller(manx::Instant::min()), bytes);
    return bytes;
  }

  ManxRtt block{};
  std::function<void()> after_read = [] {};
  manx::RttChannel channel{0,
                           {[this](manx::Address at, size_t size) {
                              std::string bytes(manx::bytes_of(block).substr(at, size));
                              after_read();
                              return bytes;
                            },
                            [this](manx::Address at, std::string_view bytes) {
                              return bytes.copy(reinterpret_cast<char*>(&block) + at, bytes.size()) != 0;
                            }}};
};

}  // namespace

TEST(rtt_channel, takes_each_byte_once) {
  RttBench bench;
  CHECK_EQ(bench.exchange(), "hello");
  CHECK_EQ(bench.exchange(), "");
}

TEST(rtt_channel, ignores_the_block_of_firmware_that_was_reset) {
  RttBench bench;
  bench.channel.discard();
  CHECK_EQ(bench.exchange("greeting"), "");
  CHECK_EQ(bench.block.down.write_offset, 0);
  CHECK(bench.channel.has_unread_bytes());
}

TEST(rtt_channel, distrusts_offsets_that_a_restart_has_changed) {
  RttBench bench;
  bench.after_read = [&] { bench.block.up[0].read_offset = bench.block.up[0].write_offset = 0; };
  CHECK_EQ(bench.exchange(), "");
  CHECK_EQ(bench.block.up[0].read_offset, 0);
}

TEST(rtt_channel, follows_no_offset_out_of_its_ring) {
  RttBench bench;
  bench.block.up[0].write_offset = MANX_RTT_UP_BYTES;
  bench.block.down.write_offset = MANX_RTT_DOWN_BYTES;
  CHECK_EQ(bench.exchange("greeting"), "");
  CHECK_EQ(bench.block.down.write_offset, MANX_RTT_DOWN_BYTES);
}

TEST(rtt_channel, knows_whether_the_firmware_has_read) {
  RttBench bench;
  bench.exchange("greeting");
  CHECK(bench.channel.has_unread_bytes());
  bench.block.down.read_offset = 8;
  CHECK_FALSE(bench.channel.has_unread_bytes());
}
