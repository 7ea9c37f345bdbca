// port.h: what joins Manx to a board and to firmware that has its own start-up code.
//
// The linker binds these calls. An image has one link, so a table of pointers would add nothing, and
// a fault handler could not trust one kept in RAM.
#ifndef MANX_PORT_H
#define MANX_PORT_H
#include <manx/detail/base.h>
#include <stddef.h>
#include <stdint.h>

MANX_BEGIN_C

// ---- Manx defines these.

// Runs tests as the runner asks, for ever. Call it from main or from a task.
void manx_main(void);

// A fault handler that the firmware keeps branches here. On Cortex-M it may be a call from C. It never
// returns, but is not marked so: the compiler must keep the caller's lr, which leads to the fault.
void manx_fault_entry(void);

// On ARMv8-M, where the secure side branches to with a fault that a non-secure image cannot get itself. It
// gives SFSR and SFAR, and leaves EXC_RETURN in lr.
void manx_secure_fault_entry(uint32_t status, uint32_t address);

// For an assert macro, such as configASSERT, that would otherwise spin.
MANX_NORETURN void manx_assert_failed(void);

// Resets the processor. On a PC it ends the process, and the runner counts that as a reset.
MANX_NORETURN void manx_reset(void);

// On Cortex-M, for a link that needs an interrupt, as USB does. Call it from manx_idle. If that interrupt is
// pending it calls the handler, although interrupts are masked or the core has faulted.
void manx_serve_interrupt(int number);

// ---- A back end defines these: stdio, semihosting, uart, or the firmware's own.

// Called before any other call here, and again only if a test has overwritten RAM.
void manx_hostops_open(void);

// Sends every byte before it returns. Each frame is sent with interrupts masked.
void manx_hostops_write(const uint8_t* bytes, size_t count);

// Waits for at least one byte, and returns how many it stored. After a fault it is called with
// interrupts masked.
size_t manx_hostops_read(uint8_t* bytes, size_t capacity);

// ---- A board defines these, for the uart back end. Neither waits.
//
// Bytes may arrive while nothing reads them, so manx_uart_try_read should clear an overrun.

void manx_uart_open(void);
bool manx_uart_try_write(uint8_t byte);
bool manx_uart_try_read(uint8_t* byte);

// ---- The firmware may define these.

// The shipped back ends call it in every wait and every write, so that a watchdog can be fed. Interrupts may
// be masked, so it must not block.
void manx_idle(void);

// For BENCH: a count of the core's cycles, which the first call starts. Manx has one for the cores with a
// DWT.
unsigned long manx_cycles(void);

// For stack=: the lowest address that the stack which runs the tests may reach. The shipped boards need none.
void* manx_stack_limit(void);

MANX_END_C
#endif
