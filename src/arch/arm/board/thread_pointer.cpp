// thread_pointer.cpp: newlib has no __aeabi_read_tp, so sections.ld gives that name to this function.
#include <manx/arch.h>

// It may change only r0.
extern "C" MANX_KEEP __attribute__((naked)) void manx_board_read_tp() {
  __asm__ volatile("ldr r0, 1f\nbx lr\n.balign 4\n1: .word manx_thread_pointer");
}
