#include "verdict/capture.hpp"

#include <fmt/format.h>

#include "support/text.hpp"

namespace manx {

void Capture::append(std::string_view bytes) {
  bytes_ += bytes;
  // Cutting only at twice the limit keeps the cost in line with the input.
  if (bytes_.size() <= 2 * max_bytes) return;
  const size_t excess = bytes_.size() - max_bytes;
  bytes_.erase(max_bytes / 2, excess);
  dropped_ += excess;
}

void Capture::append(const Capture& later) {
  append(later.bytes_);
  dropped_ += later.dropped_;
}

void Capture::append_line(std::string_view text) {
  if (!bytes_.empty() && bytes_.back() != '\n') append("\n");
  append(text);
  if (!text.ends_with('\n')) append("\n");
}

std::string Capture::text() const {
  if (dropped_ == 0 && bytes_.size() <= max_bytes) return printable(bytes_);
  const std::string_view all = bytes_;
  return fmt::format("{}\n[... {} bytes left out ...]\n{}", printable(all.substr(0, max_bytes / 2)),
                     dropped_ + all.size() - max_bytes, printable(all.substr(all.size() - max_bytes / 2)));
}

}  // namespace manx
