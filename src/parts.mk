# parts.mk: the one list of the target's sources and flags, for CMake, Make and any other build.
#
# The arch.mk of a processor is read after it, and adds that processor's. CMake reads both files too, so a
# line is a comment, `name = words` or `name += words`. A source is a file of this folder, or a folder whose
# .cpp files all count.

# ---- What every image links

manx_part_target = core features
# Link it before all other objects, so that its fault handlers win over a vendor's weak ones.
manx_part_processor =
# Link it after the firmware's objects, so that their definitions win over its weak ones.
manx_part_fallbacks =
# An image links one of these, as hostops/NAME.cpp, or defines manx_hostops_ itself. The first is the default.
manx_back_ends = uart semihosting rtt

manx_flags = -g -ffunction-sections -fdata-sections
manx_cxx_standard = 17
manx_cxx_flags = -fno-exceptions -fno-rtti -fno-threadsafe-statics

# ---- What an image may ask for

manx_part_default_main = board/common/main.cpp
manx_part_unity = compat
# With --defsym, it takes the place of an SDK's _exit and __assert_func.
manx_part_attached = arch/common/attached.cpp
# Link it with --wrap for each function in heap/wrapped.txt.
manx_part_heap = heap
# A failed new throws through the operators, which link-time optimisation would rule out. Unwind tables for
# malloc would link the unwinder into C images, which picolibc's linker script does not provide for.
manx_heap_flags = -fno-lto
manx_sources_with_unwind_tables = heap/operators.cpp

# ---- For a board that has Manx's start-up code and linker script

manx_part_board = board/common/start.cpp board/common/system_calls.cpp
manx_part_picolibc = board/common/picolibc.cpp
manx_part_formatter = board/common/printf
# Linker scripts that go between board/common/code.ld and data.ld.
manx_linker_scripts =
# If the processor defines manx_install_guards: the linker script that MANX_GUARDS puts before code.ld.
manx_guard_script =
# The C library of an image whose options name none: nano or picolibc.
manx_c_library = nano
# The files of toolchains/ that compile for the processor. The first is the default.
manx_toolchains =
