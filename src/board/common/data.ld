/* The variables, heap and stack of a board's image, after code.ld. The stack has a region of its own, below RAM,
   so that an overflow runs into nothing and faults. */
SECTIONS {
  .data : ALIGN(8) {
    manx_data_start = .;
    *(.data .data.* .sdata .sdata.*)
    . = ALIGN(MAX(4, MAX(ALIGNOF(.tdata), ALIGNOF(.tbss))));
    manx_tls_start = .;
  } >RAM AT>FLASH
  manx_data_load = LOADADDR(.data);

  /* The one set of thread-local variables is copied with .data, and cleared with .bss. */
  .tdata : {
    *(.tdata .tdata.*)
    . = ALIGN(. != 0 ? 4 : 1);
  } >RAM AT>FLASH
  ASSERT(SIZEOF(.tdata) == 0 || LOADADDR(.tdata) - LOADADDR(.data) == ADDR(.tdata) - ADDR(.data),
         "the linker cannot place a thread-local variable that has a value and is aligned to more than 8 bytes")
  manx_data_end = manx_tls_start + SIZEOF(.tdata);
  .tbss (NOLOAD) : { *(.tbss .tbss.* .tcommon) } >RAM AT>RAM

  .bss (NOLOAD) : {
    /* The linker gives .tbss no room of its own. */
    . += SIZEOF(.tbss) != 0 ? SIZEOF(.tbss) + ALIGNOF(.tbss) : 0;
    *(.sbss .sbss.* .bss .bss.* COMMON)
    . = ALIGN(4);
    manx_bss_end = .;
  } >RAM AT>RAM

  .noinit (NOLOAD) : { *(.noinit .noinit.*) } >RAM AT>RAM

  /* The mocks of a Ceedling project that does not size their memory take half of what is left, up to 128 KiB. */
  manx_cmock_store = ALIGN(8);
  manx_heap_end = ORIGIN(RAM) + LENGTH(RAM);
  manx_heap_start = manx_cmock_store +
      (DEFINED(manx_wants_cmock_store) ? MIN(128K, (manx_heap_end - ABSOLUTE(manx_cmock_store)) / 16 * 8) : 0);
  PROVIDE(end = manx_heap_start);
  manx_stack_bottom = ORIGIN(STACK) + (DEFINED(manx_stack_guard_bytes) ? manx_stack_guard_bytes : 0);
  manx_stack_top = ORIGIN(STACK) + LENGTH(STACK);

  /DISCARD/ : { *(.fini_array*) }
}

/* For the C libraries. C leaves most of these names to the program, so each holds only if nothing defines it. */
PROVIDE(__heap_start = manx_heap_start);
PROVIDE(__heap_end = manx_heap_end);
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
