// board.cpp: QEMU's Versatile board as a plain ARM7TDMI, with no MMU and its vectors at 0.
#include "../../../src/board/common/arm7_vectors.hpp"

extern "C" void manx_board_init() {}
