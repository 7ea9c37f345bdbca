# Cross-compiles for one RISC-V board with GCC and picolibc:  cmake --toolchain riscv.cmake -DMANX_BOARD=qemu-rv32
set(manx_toolchain riscv)
include("${CMAKE_CURRENT_LIST_DIR}/../ManxToolchain.cmake")
set(CMAKE_SYSTEM_PROCESSOR riscv32)

# The compiler has no C library of its own, so every file of the project needs picolibc's headers.
set(manx_gcc riscv64-unknown-elf-gcc ${MANX_CPU_FLAGS} --specs=picolibc.specs)
set(CMAKE_C_COMPILER ${manx_gcc})
set(CMAKE_ASM_COMPILER ${manx_gcc})

# g++ links nothing without a libstdc++, which Debian 12 lacks. gcc compiles C++ too, less what needs that library.
execute_process(COMMAND ${manx_gcc} -print-file-name=libstdc++.a OUTPUT_VARIABLE manx_cxx_library ERROR_QUIET)
if(manx_cxx_library MATCHES "^/")
  set(CMAKE_CXX_COMPILER riscv64-unknown-elf-g++ ${MANX_CPU_FLAGS} --specs=picolibc.specs)
else()
  set(CMAKE_CXX_COMPILER ${manx_gcc} -fno-exceptions -fno-rtti -fno-threadsafe-statics)
  set(MANX_LACKS_CXX_LIBRARY ON)
endif()
