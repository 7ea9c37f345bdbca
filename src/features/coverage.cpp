// coverage.cpp: sends GCC's arc counters to the runner, and clears them, before and after each test.
//
// Only the counters that are not 0 are sent, each as two LEB128 numbers: how many counters were passed over,
// and the count. The runner finds their meaning in the ELF file, so the image needs nothing from libgcov.
#include <manx/arch.h>
#include <manx/detail/calls.h>

namespace manx::coverage {

// These are GCC's gcov_fn_info and gcov_info.
struct Function {
  const struct Unit* owner;
  uint32_t identity[3];
  struct {
    uint32_t count;
    uint64_t* values;
  } arcs;
};

struct Unit {
  uint32_t version;
  const Unit* next;
  uint32_t stamp;
  uint32_t checksum;
  const char* file;
  void (*merge[__GNUC__ >= 15 ? 10 : __GNUC__ == 14 ? 9 : 8])();
  uint32_t function_count;
  const Function* const* functions;
};

namespace {

class Message {
 public:
  void add(uint64_t number) {
    for (; number >= 0x80; number >>= 7) add_byte(static_cast<uint8_t>(number | 0x80));
    add_byte(static_cast<uint8_t>(number));
  }

  // The runner bounds the size of a value, so a long message is several.
  void flush() {
    manx_send_value(frames_++ % 256 == 0 ? MANX_KIND_BYTES : MANX_KIND_MORE, bytes_, size_);
    size_ = 0;
  }

 private:
  void add_byte(uint8_t byte) {
    if (size_ == sizeof bytes_) flush();
    bytes_[size_++] = byte;
  }

  size_t size_ = 0;
  unsigned frames_ = 0;
  uint8_t bytes_[MANX_WIRE_PAYLOAD_BYTES];
};

}  // namespace
}  // namespace manx::coverage

using manx::coverage::Unit;

// Each object puts a pointer to its unit into one section. On a board a new loaded section would break
// some linker scripts, so the pointers are a part of .rodata, which the linker sorts between these two marks.
#ifndef __linux__
__asm__(
    ".pushsection .rodata.manx_coverage.0,\"a\"\n.balign 4\n.weak __start_manx_coverage\n"
    "__start_manx_coverage:\n.popsection\n"
    ".pushsection .rodata.manx_coverage.2,\"a\"\n.balign 4\n.weak __stop_manx_coverage\n"
    "__stop_manx_coverage:\n.popsection");
#endif

extern "C" {

extern __attribute__((weak)) const Unit* const __start_manx_coverage[];
extern __attribute__((weak)) const Unit* const __stop_manx_coverage[];

// The runner reads this from the file. Volatile keeps it there.
MANX_KEEP const Unit* const* volatile manx_coverage_units[] = {__start_manx_coverage, __stop_manx_coverage};

MANX_KEEP void manx_coverage_hook(bool is_before) {
  const uintptr_t begun = manx_begin();
  manx_send_value(MANX_KIND_BOOL, &is_before, sizeof is_before);
  manx::coverage::Message message;
  uint32_t passed_over = 0;
  for (const Unit* const* unit = manx_coverage_units[0]; unit != manx_coverage_units[1]; ++unit) {
    for (uint32_t index = 0; index < (*unit)->function_count; ++index) {
      const manx::coverage::Function* function = (*unit)->functions[index];
      if (function == nullptr || function->owner != *unit) continue;
      for (uint32_t arc = 0; arc < function->arcs.count; ++arc, ++passed_over) {
        const uint64_t count = function->arcs.values[arc];
        if (count == 0) continue;
#ifndef __linux__
        function->arcs.values[arc] = 0;
#else
        // Other threads may still be counting.
        __atomic_fetch_sub(&function->arcs.values[arc], count, __ATOMIC_RELAXED);
#endif
        message.add(passed_over);
        message.add(count);
        passed_over = UINT32_MAX;
      }
    }
  }
  message.flush();
  manx_noted(nullptr, MANX_IS_COVERAGE, begun);
}
}
