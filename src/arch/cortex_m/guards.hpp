// guards.hpp: the pieces that a board's guards are made of. board/guards.cpp joins them for any memory map.
//
// ARMv6-M and ARMv7-M have regions whose size is a power of two, and the highest number wins. ARMv8-M has
// ranges of any size, and an address that lies in two of them faults.
#pragma once
#include <stdint.h>

#include "registers.hpp"

extern "C" {
// From the linker scripts, and from vectors.cpp.
extern const uint8_t manx_flash_start[], manx_flash_end[], manx_stack_bottom[], manx_heap_end[];
extern const struct ManxVectors manx_vectors;
}

namespace manx::arch {

constexpr uintptr_t null_guard_bytes = 1024;

// For MPU_CTRL. With the second, privileged code may also reach what no region covers.
constexpr uint32_t mpu_on = 1;
constexpr uint32_t default_map = 4;

inline uintptr_t address_of(const void* symbol) { return reinterpret_cast<uintptr_t>(symbol); }

// An RTOS reads the table through VTOR, so that one must lie outside the null guard.
inline void use_unguarded_vectors() { system_control().vtor = address_of(&manx_vectors); }

// With these faults on, a stack overflow leaves HardFault free to report it, and is not a lockup. The
// non-secure side has no HardFault of its own.
inline void enable_faults() {
  if (has_fault_status) system_control().shcsr = (is_armv8 ? 0xfU : 7U) << 16;
}

#if __ARM_ARCH >= 8

enum class Memory { code, data, device };

// Uses the regions in turn. An empty range takes none, and one for which there is no region left is dropped.
class Regions {
 public:
  Regions() { system_control().mpu_attribute_table = 0x04ff; }  // 0 is write-back memory, and 1 a device

  void add(uintptr_t first, uintptr_t end, Memory kind) {
    constexpr uint32_t read_write = 2;
    constexpr uint32_t read_only = 6;
    constexpr uint32_t never_execute = 1;
    const bool is_device = kind == Memory::device;
    if (first < end) {
      set(first | (kind == Memory::code ? read_only : read_write) | (is_device ? never_execute : 0),
          ((end - 1) & ~31U) | (is_device ? 2 : 0) | 1);
    }
  }

  // A boot loader may have left regions that would overlap these.
  void clear_the_rest() {
    while (next_ < mpu_regions()) set(0, 0);
  }

 private:
  void set(uint32_t base, uint32_t limit) {
    if (next_ == mpu_regions()) return;
    system_control().mpu_region = next_++;
    system_control().mpu_base = base;
    system_control().mpu_attributes = limit;
  }

  uint32_t next_ = 0;
};

// The core then refuses to move the main stack pointer lower, however large the frame.
inline void limit_stack() { __asm__ volatile("msr msplim, %0" ::"r"(manx_stack_bottom)); }

#else

constexpr uint32_t no_access = 0;
constexpr uint32_t read_write = 3U << 24;
constexpr uint32_t read_only = 6U << 24;
constexpr uint32_t never_execute = 1U << 28;
constexpr uint32_t normal_memory = has_fault_status ? 0xb0000 : 0x30000;  // write-back
constexpr uint32_t device_memory = 0x50000;

// Each bit of `eighths` leaves one eighth of the region out.
constexpr uint32_t without(uint32_t eighths) { return (eighths & 0xff) << 8; }

__attribute__((always_inline)) inline void set_region(uint32_t number, uintptr_t base, uint32_t log2_bytes,
                                                      uint32_t attributes) {
  system_control().mpu_base = base | 0x10 | number;
  system_control().mpu_attributes = attributes | (log2_bytes - 1) << 1 | 1;
}

#endif

}  // namespace manx::arch
