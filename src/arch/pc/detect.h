// detect.h: tells a build from the predefined macros whether the compiler is for this processor.
#if defined(__linux__)
#define MANX_ARCH_IS_pc
#endif
