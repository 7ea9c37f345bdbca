// streamed_program.hpp: runs a program that may take any time, and hands over its lines as they come.
//
// After an interruption the program gets to end in good order, so that Make removes a half-written object.
#pragma once
#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace manx {

struct StreamOptions {
  enum class Lines : uint8_t {
    of_output,        // standard output and standard error together
    of_descriptor_3,  // the program shares the terminal
    none              // likewise
  };

  Lines lines = Lines::of_output;
  std::string folder;  // to run it in
  std::vector<std::string> variables;
  std::function<void(std::string_view)> on_line;
  std::function<void()> on_tick;  // several times a second
};

// Returns its exit status, or the negated signal. Throws InputError if it cannot be started.
int run_streamed(const std::vector<std::string>& command, const StreamOptions& options);

}  // namespace manx
