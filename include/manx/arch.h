// arch.h: the contract between the core and a processor's folder in src/arch.
#ifndef MANX_ARCH_H
#define MANX_ARCH_H
#include <manx/detail/base.h>
#include <manx/wire.h>

// Assembly or the C library calls the function, which link-time optimisation cannot see.
#define MANX_KEEP __attribute__((used))

MANX_BEGIN_C

// ---- Each processor defines these.

// Marks the stack for manx_arch_unwind, then calls manx_core_serve.
MANX_NORETURN void manx_arch_start(void);

// True in an interrupt handler, or wherever else this is known not to be the test's own context.
bool manx_arch_is_foreign(void);

// Drops the stack to the mark and calls manx_core_unwound. Returns if this may be another stack.
void manx_arch_unwind(void);

// Keeps handlers and threads from sending between the parts of a message. Locks nest.
uintptr_t manx_arch_lock(void);
void manx_arch_unlock(uintptr_t earlier);

// Sends what the C library still holds of the test's output.
void manx_arch_flush(void);

// Flushes what the test printed, and looks for harm that it left.
void manx_arch_test_ended(void);

// Takes the lock for good, notes where the caller is, and calls manx_core_halt.
MANX_NORETURN void manx_arch_halt(enum ManxCause cause, uintptr_t detail);

MANX_NORETURN void manx_arch_restart(void);

// Asks a debugger or an emulator for a service. The PC does not define it.
uintptr_t manx_arch_semihosting_call(uintptr_t operation, const void* block);

// Makes a range the same for the core and for a debug probe, through any data cache or write buffer. It acts
// on whole cache lines. A processor that has neither need not define it.
void manx_arch_sync_memory(const volatile void* first, size_t size);

// In a task: the lowest word of the main stack that Manx may use, which no start-up code clears as it does a
// task's. Otherwise null. A processor that does not know its main stack need not define it.
uintptr_t* manx_arch_spare_word(void);

// On the PC the target is a process, which may have threads and children and can be replaced.
#ifdef __linux__
#define MANX_ARCH_IS_PROCESS
#endif

// Only the PC defines this, where the lock is too cheap to mask signals. It masks them until the unlock.
void manx_arch_hold_signals(void);

// Only the PC defines this. `how` is a ManxRestart, and `state` the frame that a greeting would get.
void manx_arch_replace_process(uintptr_t how, unsigned state);

// Only the PC defines this. It exits, and a fresh process reads the commands that follow. Exit handlers
// run only if the test ended soundly.
void manx_arch_hand_over(bool is_sound);

// ---- The core defines these.

// If manx_main runs in a task of an RTOS, manx_arch_start sets this to its stack pointer.
extern uintptr_t manx_task_stack;

MANX_NORETURN void manx_core_serve(void);
MANX_NORETURN void manx_core_unwound(void);

// Reports a manx::wire::Halt, then answers the runner's questions until it is restarted.
MANX_NORETURN void manx_core_halt(const void* halt);

// Sends what the firmware prints, outside any frame.
void manx_core_print(const uint8_t* bytes, size_t count);

MANX_END_C
#endif
