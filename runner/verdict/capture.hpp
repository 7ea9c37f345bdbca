// capture.hpp: what one test printed. Past the limit it keeps the head and the tail.
#pragma once
#include <string>

namespace manx {

class Capture {
 public:
  static constexpr size_t max_bytes = size_t{64} * 1024;

  void append(std::string_view bytes);
  void append(const Capture& later);
  // Starts a new line first, if one is open.
  void append_line(std::string_view text);

  [[nodiscard]] bool empty() const { return bytes_.empty(); }

  // Printable, with a line that says how much was left out.
  [[nodiscard]] std::string text() const;

 private:
  std::string bytes_;
  size_t dropped_ = 0;
};

}  // namespace manx
