#include "tools/clang/crash_guard.hpp"

#include <unistd.h>

#include <cstdlib>
#include <mutex>

#include "events/events.hpp"
#include "support/error.hpp"
#include "system/descriptor.hpp"
#include "system/output_file.hpp"

namespace manx::clang {
namespace {

constexpr size_t handler_stack_bytes = 65536;

thread_local const std::string* last_words = nullptr;

// With no guard it returns, and the fault comes again with no handler.
void end_after_crash(int /*signal*/) {
  if (last_words == nullptr) return void(std::signal(SIGSEGV, SIG_DFL));
  write_all(stderr_fd, *last_words);
  _exit(exit_usage);
}

void take_over_from_libclang() {
  // It would parse on a thread of its own, with a handler that has no stack to run on.
  setenv("LIBCLANG_NOTHREADS", "1", 1);
  setenv("LIBCLANG_DISABLE_CRASH_RECOVERY", "1", 1);
  struct sigaction action{};
  action.sa_handler = end_after_crash;
  action.sa_flags = SA_ONSTACK;
  sigaction(SIGSEGV, &action, nullptr);
}

}  // namespace

CrashGuard::CrashGuard(std::string_view file)
    : message_(diagnostic({file}, "error",
                          "libclang crashed on this file, as it does when code is nested thousands deep",
                          "split that code up, or leave the file out") +
               '\n'),
      stack_(handler_stack_bytes) {
  static std::once_flag once;
  std::call_once(once, take_over_from_libclang);
  const stack_t stack{stack_.data(), 0, stack_.size()};
  sigaltstack(&stack, &earlier_stack_);
  last_words = &message_;
}

CrashGuard::~CrashGuard() {
  last_words = nullptr;
  sigaltstack(&earlier_stack_, nullptr);
}

}  // namespace manx::clang
