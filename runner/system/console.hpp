// console.hpp: standard output or standard error, written in large pieces, with one line of progress.
#pragma once
#include <chrono>
#include <string>
#include <string_view>

namespace manx {

class Console {
 public:
  explicit Console(int descriptor);

  // Takes whole lines. Both throw RigError if standard output goes to a disk that is full.
  void print(std::string_view lines);
  void flush();

  // A message on standard error, after all that was printed.
  void complain(std::string message);

  // Twenty times a second on a terminal, and every ten seconds in a log.
  [[nodiscard]] bool is_progress_due() const;

  // "[3/10] what", or with no total "[3] what". On a terminal it gives way to whatever comes next.
  void show_progress(size_t done, size_t total, std::string_view what);
  void erase_progress();

  // Whether it takes escape sequences.
  [[nodiscard]] bool is_terminal() const { return is_terminal_; }

 private:
  int descriptor_;
  bool is_terminal_;
  std::string unwritten_;
  bool shows_progress_ = false;
  std::chrono::steady_clock::time_point last_progress_ = std::chrono::steady_clock::now();
};

}  // namespace manx
