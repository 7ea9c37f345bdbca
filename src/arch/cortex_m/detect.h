// detect.h: tells a build from the predefined macros whether the compiler is for this processor.
#if defined(__arm__) && __ARM_ARCH_PROFILE == 'M'
#define MANX_ARCH_IS_cortex_m
#endif
