/* In the style of STM32CubeMX: the start-up code copies .data from wherever the linker put it. */
ENTRY(Reset_Handler)

MEMORY {
  FLASH (rx) : ORIGIN = 0, LENGTH = 256K
  RAM (rwx) : ORIGIN = 0x20000000, LENGTH = 64K
}

_estack = ORIGIN(RAM) + LENGTH(RAM);

SECTIONS {
  .isr_vector : { KEEP(*(.isr_vector)) } >FLASH
  .text : { *(.text) *(.text*) . = ALIGN(4); _etext = .; } >FLASH
  .rodata : { *(.rodata) *(.rodata*) . = ALIGN(4); } >FLASH
  .ARM : { __exidx_start = .; *(.ARM.exidx*) __exidx_end = .; } >FLASH

  _sidata = LOADADDR(.data);
  .data : { _sdata = .; *(.data) *(.data*) . = ALIGN(4); _edata = .; } >RAM AT> FLASH
  .bss : { _sbss = .; *(.bss) *(.bss*) *(COMMON) . = ALIGN(4); _ebss = .; } >RAM
  ._user_heap_stack : { . = ALIGN(8); PROVIDE(end = .); . += 0x600; } >RAM

  /DISCARD/ : { libc.a(*) libm.a(*) libgcc.a(*) }
}
