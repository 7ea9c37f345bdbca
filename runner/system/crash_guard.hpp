// crash_guard.hpp: turns the crash of a library into a message and an exit, even if the stack has overflowed.
#pragma once
#include <csignal>
#include <string>
#include <vector>

namespace manx {

// It guards its own thread while it lives.
class CrashGuard {
 public:
  CrashGuard(std::string message, int exit_status);
  CrashGuard(const CrashGuard&) = delete;
  ~CrashGuard();

 private:
  static void on_crash(int signal);

  std::string message_;
  int exit_status_;
  std::vector<char> stack_;
  stack_t earlier_stack_{};
};

}  // namespace manx
