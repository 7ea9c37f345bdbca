#include "tools/farm/boards/timed_log.hpp"

#include <fmt/format.h>
#include <manx/wire.h>

#include "page/parts.hpp"
#include "report/result_text.hpp"
#include "support/error.hpp"
#include "support/text.hpp"
#include "system/files.hpp"
#include "system/output_file.hpp"

namespace manx::farm {
namespace {

std::string time_to_the_millisecond() {
  const auto now = std::chrono::system_clock::now();
  const auto milliseconds =
      std::chrono::floor<std::chrono::milliseconds>(now).time_since_epoch().count() % 1000;
  std::string text = utc_text(now);
  return text.insert(text.size() - 1, fmt::format(".{:03}", milliseconds));
}

}  // namespace

TimedLog::TimedLog(const std::string& path) : file_(open_to_append(path.empty() ? "/dev/null" : path)) {
  if (!file_)
    throw InputError({path}, "cannot write the log: " + system_reason(), "check that its folder exists");
}

void TimedLog::end_line(std::string& lines) {
  if (line_.ends_with('\r')) line_.pop_back();
  lines += fmt::format("{} | {}\n", std::exchange(line_time_, ""), pages::log_text(std::exchange(line_, "")));
}

void TimedLog::add_output(std::string_view bytes) {
  constexpr size_t max_line_bytes = 16384;
  if (bytes.empty() || written_ > max_bytes) return;
  const std::string now = time_to_the_millisecond();
  std::string lines;
  for (const char next : bytes) {
    if (line_time_.empty()) line_time_ = now;
    if (next != '\n') line_ += next;
    if (next == '\n' || line_.size() == max_line_bytes) end_line(lines);
  }
  write_all(file_.get(), lines);
  written_ += lines.size();
  if (written_ > max_bytes)
    note(fmt::format("the output is over {} MiB, so the rest is left out", max_bytes >> 20));
}

void TimedLog::note(std::string_view text) {
  std::string lines;
  if (!line_.empty()) end_line(lines);
  write_all(file_.get(), lines + indent(printable(text), time_to_the_millisecond() + " * "));
}

std::string FrameFilter::text_of(std::string_view bytes) {
  std::string text;
  for (const char next : bytes) {
    const auto byte = static_cast<uint8_t>(next);
    const bool fits = header_.size() == 1   ? byte >= MANX_FRAME_VALUE && byte < MANX_FRAME_END_OF_TYPES
                      : header_.size() == 3 ? byte <= MANX_WIRE_PAYLOAD_BYTES
                                            : true;
    if (!fits) text += std::exchange(header_, "");
    if (left_in_frame_ != 0) {
      --left_in_frame_;
    } else {
      (header_.empty() && byte != MANX_WIRE_MARK ? text : header_) += next;
    }
    if (header_.size() == MANX_WIRE_HEADER_BYTES) {
      left_in_frame_ = size_t{byte} + MANX_WIRE_CRC_BYTES;
      header_.clear();
    }
  }
  return text;
}

}  // namespace manx::farm
