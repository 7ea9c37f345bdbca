// console.hpp: standard output or standard error, written in large pieces.
#pragma once
#include "events/events.hpp"

namespace manx {

class Console {
 public:
  explicit Console(int descriptor) : descriptor_(descriptor) {}

  // Takes whole lines.
  void print(std::string_view lines);
  void flush();

  // On standard error, after all that was printed.
  void complain(const Problem& problem, const std::vector<ImageInfo>& images);

  // One line, which on a terminal gives way to whatever comes next.
  void show_progress(std::string line);

  // Whether it takes escape sequences.
  [[nodiscard]] bool is_terminal() const;

 private:
  void erase_progress();

  int descriptor_;
  std::string unwritten_;
  bool shows_progress_ = false;
};

}  // namespace manx
