# arch.mk: what a Linux process adds to ../../parts.mk.
manx_part_target += arch/pc arch/pc/registers
manx_back_ends = stdio
