// lld.cpp: names the functions that a wrapper calls for another, as that of strdup calls malloc.
//
// lld 14 takes a function from a static library only for a use of its plain name, and quietly drops a call of
// __real_malloc if there was none. A name with no relocation keeps nothing in the image.
#if defined(__clang__) && !defined(__linux__)
__asm__(".globl malloc, free, realloc, memalign, __getdelim, vasprintf, vasiprintf, vasnprintf, vasniprintf");
__asm__(".globl vscanf, vfscanf, vsscanf");
#endif
