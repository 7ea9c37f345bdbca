// detect.h: tells a build from the predefined macros whether the compiler is for this processor.
#if defined(__riscv) && __riscv_xlen == 32 && !defined(__linux__)
#define MANX_ARCH_IS_riscv
#endif
