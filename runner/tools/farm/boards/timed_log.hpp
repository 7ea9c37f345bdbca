// timed_log.hpp: a console or a build's output, with the time at which each line began.
//
//   2027-01-31T09:30:00.125Z | what the board or the build said
//   2027-01-31T09:30:00.250Z * what the farm did
#pragma once
#include <string>

#include "system/descriptor.hpp"

namespace manx::farm {

// A log that cannot be written changes no verdict, so only opening it throws.
class TimedLog {
 public:
  static constexpr size_t max_bytes = size_t{64} << 20;  // of output, for each opening

  // Adds to the file. With no path, nothing is kept. Throws InputError.
  explicit TimedLog(const std::string& path);
  TimedLog(const TimedLog&) = delete;
  ~TimedLog() { note(""); }

  void add_output(std::string_view bytes);
  void note(std::string_view text);

 private:
  void end_line(std::string& lines);

  Descriptor file_;
  std::string line_;
  std::string line_time_;
  size_t written_ = 0;
};

// Takes Manx's frames out of what a board sends. It goes by their shape, since only the session can check
// them.
class FrameFilter {
 public:
  std::string text_of(std::string_view bytes);

 private:
  std::string header_;
  size_t left_in_frame_ = 0;
};

}  // namespace manx::farm
