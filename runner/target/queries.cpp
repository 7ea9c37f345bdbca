#include "target/queries.hpp"

#include <random>
#include <utility>
#include "system/interruption.hpp"
#include "wire/frame_decoder.hpp"

namespace manx {

using namespace std::chrono_literals;

namespace {

struct Answer {
  std::optional<std::string> bytes;
  bool has_faulted = false;
};

// A lost question is soon asked again. A target that is only slow, as on a busy computer, gets ever longer.
Answer ask(Target& target, size_t word_bytes, WireCommand command, size_t answer_size, Duration patience) {
  thread_local std::minstd_rand tokens(static_cast<uint32_t>(Clock::now().time_since_epoch().count()));
  if (const auto port = target.link().port(); port && port->baud != 0) {
    constexpr size_t question_and_framing_bytes = 128;
    patience += Duration(std::chrono::seconds(10 * (answer_size + question_and_framing_bytes))) / port->baud;
  }
  bool is_repeat = false;
  for (const int factor : {1, 1, 2, 4, 8, 16}) {
    FrameDecoder decoder;
    command.token = static_cast<uint32_t>(tokens()) | 0x10000;
    decoder.expect(command.token);
    target.send((std::exchange(is_repeat, true) ? command_padding(word_bytes) : "") +
                encode(command, word_bytes));
    std::string answer;
    std::string bytes;
    for (const Instant deadline = Clock::now() + patience * factor; Clock::now() < deadline;) {
      if (target.receive(bytes, deadline) || was_interrupted()) return {};
      decoder.feed(bytes);
      while (const std::optional<Frame> frame = decoder.next().frame) {
        // The question itself made the target fault.
        if (frame->type == MANX_FRAME_HALTED && frame->origin == Frame::Origin::in_order)
          return {.has_faulted = true};
        if (frame->is_value() && frame->origin == Frame::Origin::in_order) answer += frame->payload;
      }
      if (answer.size() == answer_size) return {answer};
    }
  }
  return {};
}

}  // namespace

std::optional<std::string> query_memory(Target& target, size_t word_bytes, Address address, size_t size) {
  return ask(target, word_bytes, {MANX_COMMAND_READ, 0, address, size}, size, 700ms).bytes;
}

CrcAnswer query_crc(Target& target, size_t word_bytes, Address address, size_t size) {
  // A core at 4 MHz takes about 60 us for each byte.
  const auto answer = ask(target, word_bytes, {MANX_COMMAND_DIGEST, 0, address, size}, sizeof(uint32_t),
                          700ms + 60us * static_cast<int64_t>(size));
  return {answer.bytes ? std::optional(load<uint32_t>(*answer.bytes)) : std::nullopt, answer.has_faulted};
}

}  // namespace manx
