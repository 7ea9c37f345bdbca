# arch.mk: what a 32-bit RISC-V core in machine mode adds to ../../parts.mk.
manx_part_processor = arch/riscv
manx_part_fallbacks = arch/riscv/fallbacks/runtime.cpp
manx_part_board += arch/riscv/board
manx_linker_scripts = arch/riscv/board/sections.ld
manx_guard_script = arch/riscv/board/guards.ld
manx_c_library = picolibc
manx_toolchains = riscv
