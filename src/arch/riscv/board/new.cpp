// new.cpp: new and delete, which sections.ld gives their names unless a library or the firmware has them.
#include <manx/arch.h>
#include <stdlib.h>

extern "C" {

MANX_KEEP MANX_NORETURN void manx_board_bad_alloc() { manx_arch_halt(MANX_CAUSE_TERMINATE, 0); }

MANX_KEEP void* manx_board_new(size_t size) {
  void* block = malloc(size != 0 ? size : 1);
  if (block == nullptr) manx_board_bad_alloc();
  return block;
}

MANX_KEEP void manx_board_delete(void* block) { free(block); }
}
