/* What a RISC-V board's image has between board/common/code.ld and data.ld. */
SECTIONS {
  .eh_frame : { KEEP(*(.eh_frame)) } >FLASH
  .gcc_except_table : { *(.gcc_except_table .gcc_except_table.*) } >FLASH
}

/* The forms of new and delete, for a compiler that has no C++ library. */
PROVIDE(_Znwj = manx_board_new);
PROVIDE(_Znaj = manx_board_new);
PROVIDE(_ZdlPv = manx_board_delete);
PROVIDE(_ZdaPv = manx_board_delete);
PROVIDE(_ZdlPvj = manx_board_delete);
PROVIDE(_ZdaPvj = manx_board_delete);
PROVIDE(_ZSt17__throw_bad_allocv = manx_board_bad_alloc);
