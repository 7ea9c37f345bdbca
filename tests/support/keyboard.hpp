// keyboard.hpp: runs a program on a real terminal, and types to it as a person would.
#pragma once
#include "tests/support/command.hpp"

namespace tests {

class Keyboard {
 public:
  explicit Keyboard(const Words& words);
  Keyboard(const Keyboard&) = delete;
  ~Keyboard();

  // Waits until `prompt` appears after the last one, and then types. Ends the test if it never does.
  void answer(std::string_view prompt, std::string_view keys);

  // Waits for the program to end. The output is all that the screen was sent.
  Outcome finish();

 private:
  bool read_more();

  manx::Descriptor terminal_;
  pid_t id_ = 0;
  std::string screen_;
  size_t seen_ = 0;
};

}  // namespace tests
