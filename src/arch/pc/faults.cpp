// faults.cpp: catches signals and early exits on a PC.
//
// The process stays alive after its report, so that the runner can attach and unwind its stack.
#include <manx/arch.h>
#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <ucontext.h>
#include <unistd.h>

#include "process.hpp"

namespace manx::arch {
namespace {

constexpr size_t signal_stack_bytes = size_t{256} * 1024;

thread_local bool exit_allowed;
thread_local bool was_forked;

pid_t test_process;
pid_t test_process_complement;
bool in_child_of_test() { return test_process == ~test_process_complement && getpid() != test_process; }

[[noreturn]] void halt(wire::Halt<uintptr_t> report) {
  sigset_t all;
  sigfillset(&all);
  sigprocmask(SIG_BLOCK, &all, nullptr);
  manx_arch_lock();
  report.extra = static_cast<uintptr_t>(gettid());
  manx_core_halt(&report);
}

void read_registers(wire::Halt<uintptr_t>& report, mcontext_t& registers) {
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
  if (in_child_of_test()) {
    signal(number, SIG_DFL);
    raise(number);
    return;
  }
  wire::Halt<uintptr_t> report{};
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

}  // namespace

bool is_own_handler(const struct sigaction& action) { return action.sa_sigaction == on_signal; }

bool is_forked_by_test() { return was_forked; }

void claim_process() {
  was_forked = false;
  test_process = getpid();
  test_process_complement = ~test_process;
}

void end_process(int status) {
  for (;;) syscall(SYS_exit_group, status);
}

void catch_faults() {
  stack_t stack{};
  stack.ss_size = signal_stack_bytes;
  stack.ss_sp = mmap(nullptr, stack.ss_size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  sigaltstack(&stack, nullptr);

  struct sigaction action {};
  action.sa_sigaction = on_signal;
  action.sa_flags = SA_SIGINFO | SA_ONSTACK;
  constexpr int fatal[] = {SIGSEGV, SIGBUS,  SIGILL,  SIGFPE,    SIGABRT, SIGTRAP,
                           SIGSYS,  SIGPIPE, SIGALRM, SIGVTALRM, SIGUSR1, SIGUSR2};
  for (const int number : fatal) sigaction(number, &action, nullptr);
  on_exit(on_exit_called, nullptr);
  at_quick_exit([] { _exit(0); });
  pthread_atfork(nullptr, nullptr, [] { was_forked = true; });
}

void allow_exit() { exit_allowed = true; }

}  // namespace manx::arch

__attribute__((noinline)) void manx_arch_halt(ManxCause cause, uintptr_t detail) {
  manx::arch::halt({cause, detail, 0, reinterpret_cast<uintptr_t>(__builtin_return_address(0)), 0, 0, 0, 0});
}

// These run no exit handler. Unseen, they would give an image that was started by hand the test's status.
extern "C" MANX_KEEP __attribute__((weak)) void _exit(int status) {
  using namespace manx::arch;
  if (exit_allowed || in_child_of_test()) end_process(status);
  manx_arch_halt(MANX_CAUSE_EXIT, static_cast<uintptr_t>(status));
}
extern "C" MANX_KEEP __attribute__((weak)) void _Exit(int status) noexcept { _exit(status); }

// GCC refers to this weakly, so without a definition a pure virtual call would be a call to null.
extern "C" MANX_KEEP __attribute__((weak)) void __cxa_pure_virtual() {
  manx_arch_halt(MANX_CAUSE_PURE_VIRTUAL, 0);
}
