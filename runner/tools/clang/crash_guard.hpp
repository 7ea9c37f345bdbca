// crash_guard.hpp: turns a crash of libclang into a refusal.
//
// Clang's parser has no limit on nesting, so a long enough `else if` chain overflows its stack. Nothing can
// be unwound then, and the program ends with the message and exit code 2.
#pragma once
#include <cstdlib>
#include <mutex>
#include <string_view>

#include "events/events.hpp"
#include "support/error.hpp"
#include "system/crash_guard.hpp"

namespace manx::clang {

class CrashGuard : manx::CrashGuard {
 public:
  explicit CrashGuard(std::string_view file)
      : manx::CrashGuard(
            diagnostic({file}, "error",
                       "libclang crashed on this file, as it does when code is nested thousands deep",
                       "split that code up, or leave the file out") +
                '\n',
            exit_usage) {
    static std::once_flag once;
    std::call_once(once, [] {
      // It would parse on a thread of its own, with a handler that has no stack to run on.
      setenv("LIBCLANG_NOTHREADS", "1", 1);
      setenv("LIBCLANG_DISABLE_CRASH_RECOVERY", "1", 1);
    });
  }
};

}  // namespace manx::clang
