// frame_decoder.hpp: parts the target's bytes into frames and everything else.
//
// Only a checksum seeded by this run makes a frame. So whatever a test prints, even a recording of an
// earlier run, stays output.
#pragma once
#include <manx/wire.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <string>

namespace manx {

struct Frame {
  enum class Origin : uint8_t {
    in_order,      // the next frame of the present command
    out_of_order,  // of that command, but a frame was lost or repeated
    reply,         // answers a greeting
    untied         // sent before any command: it proves nothing, but is worth a greeting
  };

  Origin origin = Origin::untied;
  uint8_t type = 0;
  uint8_t sequence = 0;
  std::string_view payload;

  [[nodiscard]] bool is_value() const { return (type & 0xf0) == MANX_FRAME_VALUE; }
  [[nodiscard]] bool is_event() const {
    return is_one_of({MANX_FRAME_FAILED, MANX_FRAME_SKIPPED, MANX_FRAME_NOTED, MANX_FRAME_EXPECTING});
  }
  [[nodiscard]] bool ends_call() const {
    return is_one_of({MANX_FRAME_ENDED, MANX_FRAME_LEFT, MANX_FRAME_CANNOT_UNWIND});
  }
  [[nodiscard]] bool is_one_of(std::initializer_list<ManxFrameType> types) const {
    return std::ranges::count(types, type) != 0;
  }
};

class FrameDecoder {
 public:
  // Both views last until the next feed().
  struct Piece {
    std::string_view output;  // what came before the frame
    std::optional<Frame> frame;
  };

  // Frames of the present command are expected from `counter` on.
  void expect(uint32_t counter) { counter_ = counter; }
  [[nodiscard]] uint32_t counter() const { return counter_; }

  // Greetings have tokens from `base` to `base` + 255. Its low byte is 0.
  void expect_replies(uint32_t base) { reply_base_ = base; }

  void feed(std::string_view bytes);

  // With no frame, there is nothing more until the next feed().
  Piece next();

  // Gives up on a frame that has only begun, and returns its bytes as output.
  std::string flush();

  // Of the output since the last frame in order: whether it holds what looks like the remains of the next
  // one, the first bytes of those, and whether it is at least not all text.
  [[nodiscard]] bool suspects_damage() const { return !remains().empty(); }
  [[nodiscard]] std::string remains() const;
  [[nodiscard]] bool saw_binary() const { return saw_binary_; }

  // Whether it holds either half of the very end frame that is due, which no test could print.
  [[nodiscard]] bool saw_part_of_end() const;

 private:
  enum class Match { no, incomplete, yes };

  Match match(size_t at, Frame& frame) const;
  [[nodiscard]] std::array<uint32_t, 2> end_frame() const;
  std::string_view take_output(size_t end);

  std::string buffer_;
  size_t position_ = 0;
  uint32_t counter_ = 0;
  uint32_t reply_base_ = 0;
  uint32_t last_output_ = 0;  // four bytes, the latest highest
  bool saw_part_of_end_ = false;
  std::string remains_;
  bool saw_binary_ = false;
  bool follows_frame_ = false;  // so padding may come
};

}  // namespace manx
