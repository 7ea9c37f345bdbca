// figures.h: what a test sends for the runner to judge: measurements, counts of work, and golden data.
#ifndef MANX_DETAIL_FIGURES_H
#define MANX_DETAIL_FIGURES_H
#include <manx/detail/checks.h>

// Tells the runner which function may measure which name, so that it can refuse a limit on any other. The
// section is never loaded. runner/image/measured_names.cpp reads it.
#define MANX_NOTE_NAME(...) MANX_NOTE_NAME_TEXT(#__VA_ARGS__)
#define MANX_NOTE_NAME_TEXT(text)                                                             \
  __asm__("7:.pushsection " MANX_SECTION_MEASURES ",\"?\",%progbits\n.dc.a 7b\n.asciz " #text \
          "\n."                                                                               \
          "popsection")

#define MANX_MEASURE(name, value, unit)                                                        \
  do {                                                                                         \
    MANX_NOTE_NAME(name);                                                                      \
    MANX_CALL_THEN((MANX_NOTE_CALL(MANX_IS_MEASURE, name, value, unit)), "", (void)manx_held); \
  } while (0)

#define MANX_CHECK_GOLDEN(name, data, size) \
  MANX_CALL_THEN(manx_golden(name, MANX_BLOCK(data), MANX_SIZE(size)), "", (void)manx_held)

// The body runs once. The clean-up ends the count however the body is left.
#define MANX_BENCH(name) MANX_BENCH_AS(name, MANX_EXPAND_PASTE(manx_bench_, __COUNTER__))
#define MANX_BENCH_AS(name, bench)                                             \
  for (ManxBench bench __attribute__((cleanup(manx_bench_end))) =              \
           (__extension__({ MANX_NOTE_NAME(name); }), manx_bench_begin(name)); \
       !bench.is_over; bench.is_over = true)

typedef struct ManxBench {
  unsigned long long start;
  const void* site;
  bool is_over;
} ManxBench;

MANX_BEGIN_C
MANX_CALL bool manx_golden(const char* name, const volatile void* data, size_t size);
MANX_CALL ManxBench manx_bench_begin(const char* name);
MANX_CALL void manx_bench_end(const ManxBench* bench);
MANX_END_C

#endif
