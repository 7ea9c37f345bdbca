# arch.mk: what a Cortex-M adds to ../../parts.mk.
manx_part_processor = arch/cortex_m
manx_part_fallbacks = arch/arm/runtime.cpp
manx_part_board += arch/cortex_m/board arch/arm/board
manx_linker_scripts = arch/arm/board/sections.ld
manx_guard_script = arch/cortex_m/board/guards.ld
manx_toolchains = arm-none-eabi arm-clang
