# arch.mk: what an ARM7 adds to ../../parts.mk.
manx_part_processor = arch/arm7
manx_part_fallbacks = arch/arm/runtime.cpp
manx_part_board += arch/arm/board
manx_linker_scripts = arch/arm/board/sections.ld
manx_toolchains = arm-none-eabi
