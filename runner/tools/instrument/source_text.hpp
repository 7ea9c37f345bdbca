// source_text.hpp: a file's bytes, and the lines and columns of their offsets.
#pragma once
#include <algorithm>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "tools/instrument/edits.hpp"

namespace manx::instrument {

class SourceText {
 public:
  explicit SourceText(std::string bytes) : bytes_(std::move(bytes)) {
    starts_.push_back(bytes_.starts_with("\xef\xbb\xbf") ? 3 : 0);
    for (size_t at = 0; (at = bytes_.find('\n', at)) != std::string::npos;) starts_.push_back(++at);
  }

  [[nodiscard]] std::string_view bytes() const { return bytes_; }
  [[nodiscard]] int line_count() const { return line_of(std::max<size_t>(bytes_.size(), 1) - 1); }

  // Lines count from 1.
  [[nodiscard]] int line_of(size_t offset) const {
    return std::max(1, static_cast<int>(std::ranges::upper_bound(starts_, offset) - starts_.begin()));
  }

  // Without its line end.
  [[nodiscard]] Range range_of_line(int line) const {
    const auto next = static_cast<size_t>(line);
    Range range{starts_.at(next - 1), next < starts_.size() ? starts_[next] - 1 : bytes_.size()};
    if (range.in(bytes_).ends_with('\r')) --range.end;
    return range;
  }

  [[nodiscard]] std::string_view line(int number) const { return range_of_line(number).in(bytes_); }

  // What comes before the offset on its line.
  [[nodiscard]] std::string_view start_of_line(size_t offset) const {
    return Range{std::min(offset, range_of_line(line_of(offset)).begin), offset}.in(bytes_);
  }

 private:
  std::string bytes_;
  std::vector<size_t> starts_;
};

}  // namespace manx::instrument
