/* What an ARM board's image has between board/common/code.ld and data.ld. */
SECTIONS {
  .glue : { *(.glue_7 .glue_7t .v4_bx) } >FLASH
  .ARM.extab : { *(.ARM.extab* .gcc_except_table*) } >FLASH
  .ARM.exidx : {
    __exidx_start = .;
    *(.ARM.exidx*)
    __exidx_end = .;
  } >FLASH
}

manx_thread_pointer = ABSOLUTE(manx_tls_start) - MAX(8, MAX(ALIGNOF(.tdata), ALIGNOF(.tbss)));
PROVIDE(__arm32_tls_tcb_offset = ABSOLUTE(manx_tls_start) - manx_thread_pointer);
PROVIDE(__aeabi_read_tp = manx_board_read_tp);
