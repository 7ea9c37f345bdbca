// waiting.hpp: progress for another program's work, of which only the seconds can be counted.
#pragma once
#include <optional>
#include <string_view>

#include "support/duration.hpp"
#include "system/notices.hpp"

namespace manx {

class Waiting {
 public:
  // It shows nothing if `what` is empty.
  explicit Waiting(std::string_view what) : what_(what) {
    if (!what.empty()) progress_.emplace();
  }

  void show() {
    if (progress_) progress_->show(static_cast<size_t>(to_seconds(Clock::now() - start_)), what_);
  }

 private:
  std::string_view what_;
  std::optional<Progress> progress_;
  Instant start_ = Clock::now();
};

}  // namespace manx
