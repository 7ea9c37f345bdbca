#include "system/crash_guard.hpp"

#include <unistd.h>

#include <utility>

#include "system/descriptor.hpp"

namespace manx {
namespace {

constexpr size_t handler_stack_bytes = 65536;

thread_local const CrashGuard* current_guard = nullptr;

}  // namespace

// With no guard it returns, and the fault comes again with no handler.
void CrashGuard::on_crash(int /*signal*/) {
  if (current_guard == nullptr) return void(std::signal(SIGSEGV, SIG_DFL));
  write_all(stderr_fd, current_guard->message_);
  _exit(current_guard->exit_status_);
}

CrashGuard::CrashGuard(std::string message, int exit_status)
    : message_(std::move(message)), exit_status_(exit_status), stack_(handler_stack_bytes) {
  struct sigaction action{};
  action.sa_handler = on_crash;
  action.sa_flags = SA_ONSTACK;
  sigaction(SIGSEGV, &action, nullptr);
  const stack_t stack{stack_.data(), 0, stack_.size()};
  sigaltstack(&stack, &earlier_stack_);
  current_guard = this;
}

CrashGuard::~CrashGuard() {
  current_guard = nullptr;
  sigaltstack(&earlier_stack_, nullptr);
}

}  // namespace manx
