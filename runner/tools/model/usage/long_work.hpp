// long_work.hpp: shows progress during a library call that may be long, and that reports none itself.
#pragma once
#include <functional>
#include <future>
#include <string>

#include "system/notices.hpp"

namespace manx::model {

inline void do_long_work(const std::string& what, const std::function<void()>& work) {
  Progress progress;
  std::future<void> result = std::async(std::launch::async, work);
  for (size_t seconds = 1; result.wait_for(std::chrono::seconds(1)) != std::future_status::ready; ++seconds)
    progress.show(seconds, "seconds of " + what);
  result.get();
}

}  // namespace manx::model
