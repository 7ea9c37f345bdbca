// vectors.cpp: the exception vectors of the Versatile board with an ARMv4T core.
#define MANX_MODE_STACK_BYTES 4096
#define MANX_DATA_ABORT_HANDLER manx_board_data_abort
#include "../common/arm7_vectors.hpp"

// The MMU's fault address goes with the report.
extern "C" MANX_ENTRY_POINT void manx_board_data_abort() {
  __asm__ volatile("mrc p15, 0, r1, c5, c0, 0\nmrc p15, 0, r2, c6, c0, 0\nb manx_data_abort_at");
}
