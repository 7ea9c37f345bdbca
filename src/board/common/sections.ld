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
    . = ALIGN(4);
    manx_data_end = .;
  } >RAM AT>FLASH
  manx_data_load = LOADADDR(.data);

  .bss (NOLOAD) : {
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
