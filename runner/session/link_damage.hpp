// link_damage.hpp: what the link has damaged in the attempts at one job, and so what the last must prove.
#pragma once
#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>

#include "wire/frame_decoder.hpp"

namespace manx {

class LinkDamage {
 public:
  [[nodiscard]] unsigned attempts() const { return attempts_; }
  void count_attempt() { ++attempts_; }

  // A message was lost, after so many of its attempt's frames. It may have been a failure. Unless that
  // `is_certain`, the bytes may also have been the report of a crash.
  void owe_message(size_t message_frames, bool is_certain) {
    owed_frames_ = std::max(owed_frames_, message_frames + 1);
    if (is_certain) certain_frames_ = std::max(certain_frames_, message_frames + 1);
  }

  // The next run passes over that statement, so a message that has not come again by now never will.
  void on_expected_crash(size_t message_frames) {
    const bool is_lost = message_frames < certain_frames_;
    *this = {};
    if (is_lost) owed_frames_ = certain_frames_ = SIZE_MAX;
  }

  // Whether the output throws doubt on a crash or a hang. A damaged frame could have been a failure, or the
  // end of this test and so the start of the guilty one. If the same bytes come twice, they are the test's
  // own output. Other binary bytes may be a frame that was hit twice, and are worth one more attempt.
  bool throws_doubt(const FrameDecoder& decoder) {
    const std::string remains = decoder.remains();
    if ((remains.empty() && !decoder.saw_binary()) || remains == last_remains_) return false;
    last_remains_ = remains;
    may_have_crashed_ |= !decoder.saw_part_of_end();
    return true;
  }

  // Why an attempt that came to its end, after so many frames, is still no pass. Null if it may be one.
  [[nodiscard]] const char* objection(size_t message_frames) const {
    if (may_have_crashed_)
      return "it hung or reset once and then ended, and bytes that are not text leave open whether the link "
             "was at fault";
    if (message_frames < owed_frames_)
      return "the link damaged a message that may have been a failure, and the test did not send it again";
    return nullptr;
  }

 private:
  unsigned attempts_ = 0;
  size_t owed_frames_ = 0;
  size_t certain_frames_ = 0;
  std::optional<std::string> last_remains_;
  bool may_have_crashed_ = false;
};

}  // namespace manx
