/* The code and constants of a board's image. Its memory.ld comes first, and gives the regions FLASH, STACK and
   RAM. The processor's own scripts follow, and then data.ld. */
ENTRY(Reset_Handler)

SECTIONS {
  .vectors : { KEEP(*(.vectors)) } >FLASH

  /* With MANX_GUARDS the vectors are past the null guard already. */
  .text ALIGN(DEFINED(manx_null_guard_bytes) && ADDR(.vectors) == 0 ? manx_null_guard_bytes : 8) : {
    *(.text .text.*)
    *(.rodata .rodata.* .srodata .srodata.*)
    . = ALIGN(4);
    manx_constructors_start = .;
    KEEP(*(.preinit_array))
    KEEP(*(SORT_BY_INIT_PRIORITY(.init_array.*)))
    KEEP(*(.init_array))
    manx_constructors_end = .;
  } >FLASH
}
