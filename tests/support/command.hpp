// command.hpp: runs a program as a user would, and gives what it printed.
#pragma once
#include <manx/test.h>
#include <sys/types.h>

#include <functional>
#include <string>
#include <vector>

#include "support/text.hpp"
#include "system/descriptor.hpp"

namespace tests {

using Words = std::vector<std::string>;

Words operator+(Words first, const Words& second);

struct Outcome {
  int status = 0;      // or the negated signal
  std::string output;  // standard output and standard error together
};

// In a session of its own, so that everything it starts can be found.
class Command {
 public:
  explicit Command(const Words& words);
  Command(const Command&) = delete;
  ~Command();

  void signal(int number) const;
  Outcome wait();

  // The ids of the session's processes that are still alive and whose name starts with `name`.
  [[nodiscard]] std::vector<pid_t> processes(std::string_view name = "") const;

 private:
  manx::Descriptor output_;
  pid_t id_ = 0;
  bool has_ended_ = false;
};

// For a child process, which then dies with its parent.
[[noreturn]] void exec_child(const Words& words);

Outcome run(const Words& words);

// Ends the test, showing the output, unless the status is 0.
std::string must_run(const Words& words);

// Polls for up to 30 s. Ends the test if the condition never holds.
void wait_until(const std::function<bool()>& condition);

// Each run of white space becomes one space.
std::string squeeze(std::string_view text);

// Shows the whole text if the part is missing.
bool has(std::string_view text, std::string_view part);

}  // namespace tests
