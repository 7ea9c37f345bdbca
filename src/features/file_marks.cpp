// file_marks.cpp: Manx's side of <manx/detail/file_marks.h>.
#include <manx/detail/file_marks.h>

// An image may have all its tests in static libraries.
__asm__(".globl manx_0file0,manx_0file1,manx_0file2,manx_0file3");

__asm__(".pushsection .rodata.manx_calls,\"aR\"\n.globl " MANX_IN_IMAGE "\n" MANX_IN_IMAGE ":\n.popsection");
