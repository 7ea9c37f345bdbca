/* The sections of the shipped boards. A board's memory.ld gives the regions FLASH, STACK and RAM.
   The stack has a region of its own, below RAM, so that an overflow runs into nothing and faults. */
ENTRY(Reset_Handler)

SECTIONS {
  .vectors : { KEEP(*(.vectors)) } >FLASH

  .text ALIGN(DEFINED(manx_null_guard_bytes) ? manx_null_guard_bytes : 8) : {
    *(.text .text.* .glue_7 .glue_7t .v4_bx)
    *(.rodata .rodata.*)
    . = ALIGN(4);
    manx_constructors_start = .;
    KEEP(*(.preinit_array))
    KEEP(*(SORT_BY_INIT_PRIORITY(.init_array.*)))
    KEEP(*(.init_array))
    manx_constructors_end = .;
  } >FLASH

  .ARM.extab : { *(.ARM.extab* .gcc_except_table*) } >FLASH
  .ARM.exidx : {
    __exidx_start = .;
    *(.ARM.exidx*)
    __exidx_end = .;
  } >FLASH

  .data : ALIGN(8) {
    manx_data_start = .;
    *(.data .data.*)
    . = ALIGN(MAX(4, MAX(ALIGNOF(.tdata), ALIGNOF(.tbss))));
    manx_tls_start = .;
  } >RAM AT>FLASH
  manx_data_load = LOADADDR(.data);

  /* The one set of thread-local variables is copied with .data, and cleared with .bss. */
  .tdata : ALIGN_WITH_INPUT {
    *(.tdata .tdata.*)
    . = ALIGN(. != 0 ? 4 : 1);
  } >RAM AT>FLASH
  manx_data_end = manx_tls_start + SIZEOF(.tdata);
  .tbss (NOLOAD) : { *(.tbss .tbss.* .tcommon) } >RAM AT>RAM

  .bss (NOLOAD) : {
    /* The linker gives .tbss no room of its own. */
    . += SIZEOF(.tbss) != 0 ? SIZEOF(.tbss) + ALIGNOF(.tbss) : 0;
    *(.bss .bss.* COMMON)
    . = ALIGN(4);
    manx_bss_end = .;
  } >RAM AT>RAM

  .noinit (NOLOAD) : { *(.noinit .noinit.*) } >RAM AT>RAM

  manx_heap_start = ALIGN(8);
  manx_heap_end = ORIGIN(RAM) + LENGTH(RAM);
  PROVIDE(end = manx_heap_start);
  manx_stack_bottom = ORIGIN(STACK);
  manx_stack_top = ORIGIN(STACK) + LENGTH(STACK);

  /DISCARD/ : { *(.fini_array*) }
}

/* For the C libraries. C leaves most of these names to the program, so each holds only if nothing defines it. */
manx_thread_pointer = ABSOLUTE(manx_tls_start) - MAX(8, MAX(ALIGNOF(.tdata), ALIGNOF(.tbss)));
PROVIDE(__arm32_tls_tcb_offset = ABSOLUTE(manx_tls_start) - manx_thread_pointer);
PROVIDE(__aeabi_read_tp = manx_board_read_tp);
PROVIDE(__heap_start = manx_heap_start);
PROVIDE(__heap_end = manx_heap_end);
PROVIDE(posix_memalign = manx_board_posix_memalign);
PROVIDE(read = _read);
PROVIDE(write = _write);
PROVIDE(open = _open);
PROVIDE(close = _close);
PROVIDE(lseek = _lseek);
PROVIDE(stat = _stat);
PROVIDE(fstat = _fstat);
PROVIDE(unlink = _unlink);
PROVIDE(getpid = _getpid);
PROVIDE(kill = _kill);
PROVIDE(getentropy = _getentropy);
PROVIDE(gettimeofday = _gettimeofday);
PROVIDE(times = _times);
PROVIDE(rename = manx_board_no_such_file);
PROVIDE(sigprocmask = manx_board_unsupported);
