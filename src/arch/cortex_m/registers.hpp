// registers.hpp: the system registers that every Cortex-M has at the same place.
#pragma once
#include <stdint.h>

namespace manx::arch {

struct SystemControl {
  uint32_t cpuid;
  uint32_t icsr;
  uint32_t vtor;
  uint32_t aircr;
  uint32_t scr;
  uint32_t ccr;
  uint32_t shpr[3];
  uint32_t shcsr;
  uint32_t cfsr;
  uint32_t hfsr;
  uint32_t dfsr;
  uint32_t mmfar;
  uint32_t bfar;
  uint32_t unused_1[19];
  uint32_t cpacr;
  uint32_t nsacr;
  uint32_t mpu_type;
  uint32_t mpu_control;
  uint32_t mpu_region;
  uint32_t mpu_base;
  uint32_t mpu_attributes;  // on ARMv8-M, the limit
  uint32_t unused_2[7];
  uint32_t mpu_attribute_table;  // this and the rest are ARMv8-M's
  uint32_t unused_3[8];
  uint32_t sfsr;
  uint32_t sfar;
};

inline volatile SystemControl& system_control() { return *reinterpret_cast<SystemControl*>(0xe000ed00); }

// ARMv6-M and ARMv8-M Baseline have only HardFault, and no register that says why.
constexpr bool has_fault_status = __ARM_ARCH_ISA_THUMB == 2;

constexpr bool is_armv8 = __ARM_ARCH >= 8;

inline uint32_t mpu_regions() { return system_control().mpu_type >> 8 & 0xff; }

inline void synchronise() { __asm__ volatile("dsb\nisb" ::: "memory"); }

}  // namespace manx::arch
