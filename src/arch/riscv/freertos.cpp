// freertos.cpp: what FreeRTOS's port for RISC-V leaves to the firmware. Without that kernel none of it is
// linked.
#include <manx/arch.h>
#include <manx/port.h>

#include "faults.hpp"
#include "registers.hpp"

using namespace manx::arch;

extern "C" {

// A vendor's port may lack it.
__attribute__((weak)) void freertos_risc_v_trap_handler();

// The port's own two spin.
__attribute__((weak)) void freertos_risc_v_application_exception_handler() { manx_fault_entry(); }
__attribute__((weak)) void freertos_risc_v_application_interrupt_handler() { manx_fault_entry(); }

// The port leaves mtvec to the start-up code, and that of Manx's boards knows of no kernel.
void manx_arch_prepare_freertos() {
  if (address_of(manx_stack_top) != 0 && freertos_risc_v_trap_handler != nullptr)
    write_csr<mtvec>(reinterpret_cast<uintptr_t>(freertos_risc_v_trap_handler));
}
}
