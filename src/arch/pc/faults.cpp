// faults.cpp: catches signals and early exits on a PC.
//
// The process stays alive after its report, so that the runner can attach and unwind its stack.
#include <manx/arch.h>
#include <signal.h>
#include <ucontext.h>

#include "process.hpp"

extern "C" {
// The names that C reserves for on_exit and at_quick_exit. glibc gives the exit status to both handlers.
int manx_cxa_atexit(void (*handler)(void*, int), void* data, void* library) __asm__("__cxa_atexit");
int manx_cxa_at_quick_exit(void (*handler)(void*, int), void* library) __asm__("__cxa_at_quick_exit");

// ThreadSanitizer passes the status on only through this.
__attribute__((weak)) int __interceptor_on_exit(void (*handler)(int, void*), void* data);
}

namespace manx::arch {
namespace {

constexpr size_t signal_stack_bytes = size_t{256} * 1024;

thread_local bool exit_allowed;

[[noreturn]] void halt(Halt report, const Child* child = nullptr) {
  mask_signals(SIG_BLOCK, all_signals);
  if (has_lost_turn() && !in_child_of_test()) wait_for_own_restart();
  if (in_child_of_test() || has_lost_turn()) die_as_child(report);
  manx_arch_lock();
  child != nullptr ? announce_origin(child->call, true) : announce_origin();
  report.extra[0] = static_cast<uintptr_t>(thread_id());
  manx_core_halt(&report);
}

void read_registers(Halt& report, mcontext_t& registers) {
#if defined(__x86_64__)
  greg_t& pc = registers.gregs[REG_RIP];
  greg_t& sp = registers.gregs[REG_RSP];
  report.pc = static_cast<uintptr_t>(pc);
  report.sp = static_cast<uintptr_t>(sp);
  // A call to nowhere has no frame to unwind. Step back into the caller, which has.
  if ((report.detail & 0xff) == SIGSEGV && report.address == report.pc) {
    pc = *reinterpret_cast<const greg_t*>(sp) - 1;
    sp += 8;
  }
#elif defined(__aarch64__)
  report.pc = registers.pc;
  report.sp = registers.sp;
  if ((report.detail & 0xff) == SIGSEGV && report.address == report.pc) registers.pc = registers.regs[30] - 4;
#else
#error "Manx's PC port knows x86-64 and AArch64: add this processor's registers here"
#endif
}

void on_signal(int number, siginfo_t* info, void* context) {
  Halt report{};
  report.cause = MANX_CAUSE_SIGNAL;
  report.detail = static_cast<uintptr_t>(number) | static_cast<uintptr_t>(info->si_code & 0xff) << 8;
  report.address = reinterpret_cast<uintptr_t>(info->si_addr);
  read_registers(report, static_cast<ucontext_t*>(context)->uc_mcontext);
  halt(report);
}

void on_exit_called(int status, void* /*unused*/) {
  if (in_child_of_test()) return;
  if (!exit_allowed) manx_arch_halt(MANX_CAUSE_EXIT, static_cast<uintptr_t>(status));
  exit_with_own_runner();
}

[[noreturn]] void exit_at_once(int status) {
  if (exit_allowed || in_child_of_test()) end_process(status);
  manx_arch_halt(MANX_CAUSE_EXIT, static_cast<uintptr_t>(status));
}

}  // namespace

bool is_own_handler(const struct sigaction& action) { return action.sa_sigaction == on_signal; }

void catch_signals() {
  stack_t stack{};
  stack.ss_size = signal_stack_bytes;
  stack.ss_sp = map_memory(stack.ss_size);
  system_call(SYS_sigaltstack, &stack, nullptr);

  struct sigaction action{};
  action.sa_sigaction = on_signal;
  action.sa_flags = SA_SIGINFO | SA_ONSTACK;
  constexpr int fatal[] = {SIGSEGV, SIGBUS,  SIGILL,  SIGFPE,    SIGABRT, SIGTRAP,
                           SIGSYS,  SIGPIPE, SIGALRM, SIGVTALRM, SIGUSR1, SIGUSR2};
  for (const int number : fatal) __sigaction(number, &action, nullptr);
}

void catch_exits() {
  if (__interceptor_on_exit != nullptr) {
    __interceptor_on_exit(on_exit_called, nullptr);
  } else {
    manx_cxa_atexit([](void* data, int status) { on_exit_called(status, data); }, nullptr, nullptr);
  }
  manx_cxa_at_quick_exit([](void* /*unused*/, int status) { exit_at_once(status); }, nullptr);
}

void allow_exit() { exit_allowed = true; }

void halt_for(const Child& child) { halt(child.crash, &child); }

}  // namespace manx::arch

__attribute__((noinline)) void manx_arch_halt(ManxCause cause, uintptr_t detail) {
  manx::arch::halt({cause, detail, 0, reinterpret_cast<uintptr_t>(__builtin_return_address(0)), 0, {}});
}

// These run no exit handler. Unseen, they would give an image that was started by hand the test's status.
extern "C" MANX_KEEP __attribute__((weak)) void _exit(int status) { manx::arch::exit_at_once(status); }
extern "C" MANX_KEEP __attribute__((weak)) void _Exit(int status) noexcept {
  manx::arch::exit_at_once(status);
}

// GCC refers to this weakly, so without a definition a pure virtual call would be a call to null.
extern "C" MANX_KEEP __attribute__((weak)) void __cxa_pure_virtual() {
  manx_arch_halt(MANX_CAUSE_PURE_VIRTUAL, 0);
}
