// notices.hpp: what any command says beside its result, on standard error. Threads may share these.
#pragma once
#include <chrono>
#include <string_view>

#include "support/error.hpp"

namespace manx {

// Whole lines, made safe for a terminal and a CI log.
void notify(std::string_view lines);

// Worded as an error is.
void warn(Place place, std::string_view cause, std::string_view next = "");

// For a file whose name the user did not give.
void say_written(std::string_view path);

// "[3/10] what", for work that may be long. Work that ends within a second shows nothing.
class Progress {
 public:
  explicit Progress(size_t total = 0) : total_(total) {}  // 0 if it is not known
  Progress(const Progress&) = delete;
  ~Progress();

  // Costs a look at the clock, unless a line is due.
  void show(size_t done, std::string_view what);

 private:
  size_t total_;
  std::chrono::steady_clock::time_point started_ = std::chrono::steady_clock::now();
};

}  // namespace manx
