// cmsis.h: the compiler macros and intrinsics of CMSIS-Core, for a PC. docs/registers.md is the manual.
//
// Manx::cmsis includes it ahead of each file. It claims the include guards of Arm's own headers, whose
// assembly a PC cannot take, so a vendor's device header then compiles as it is. It includes nothing of the C
// library, since the file may still define a macro such as _GNU_SOURCE.
#ifndef MANX_CMSIS_H
#define MANX_CMSIS_H
#ifdef __linux__
#include <manx/detail/hooks.h>
#pragma GCC system_header

// NOLINTBEGIN: CMSIS lays these names down.
#define __CMSIS_COMPILER_H
#define __CMSIS_GCC_H
#define __CMSIS_CLANG_H
#define __CORE_CMFUNC_H
#define __CORE_CMINSTR_H
#define __CORE_CMSIMD_H

// Nordic's nrf.h leaves the device out where this is defined. __unix__ stays.
#undef __unix

#define __ASM __asm
#define __INLINE inline
#define __STATIC_INLINE static inline
#define __STATIC_FORCEINLINE static __inline__ __attribute__((always_inline))
#define __NO_RETURN __attribute__((__noreturn__))
#define __USED __attribute__((used))
#define __WEAK __attribute__((weak))
#define __PACKED __attribute__((packed, aligned(1)))
#define __PACKED_STRUCT struct __PACKED
#define __PACKED_UNION union __PACKED
#define __ALIGNED(bytes) __attribute__((aligned(bytes)))
#define __ALIAS(name) __attribute__((alias(name)))
#define __RESTRICT __restrict
#define __NO_INIT
#define __COMPILER_BARRIER() __asm__ volatile("" ::: "memory")

typedef __UINT8_TYPE__ ManxByte;
typedef __UINT16_TYPE__ ManxHalf;
typedef __UINT32_TYPE__ ManxWord;
typedef ManxHalf ManxLooseHalf __attribute__((aligned(1), may_alias));
typedef ManxWord ManxLooseWord __attribute__((aligned(1), may_alias));

#define __UNALIGNED_UINT16_READ(address) (*(const ManxLooseHalf*)(const void*)(address))
#define __UNALIGNED_UINT32_READ(address) (*(const ManxLooseWord*)(const void*)(address))
#define __UNALIGNED_UINT16_WRITE(address, value) (void)(*(ManxLooseHalf*)(void*)(address) = (value))
#define __UNALIGNED_UINT32_WRITE(address, value) (void)(__UNALIGNED_UINT32(address) = (value))
#define __UNALIGNED_UINT32(address) (*(ManxLooseWord*)(void*)(address))

// ---- The core's own registers. Each test starts with all of them 0.

typedef struct {
  ManxWord primask, faultmask, basepri, control, ipsr, apsr, msp, psp, msplim, psplim, fpscr;
  void (*on_wait)(void);  // called by __WFI and __WFE, to play the interrupt that ends the wait
  const volatile void* exclusive;
} ManxCore;

#ifdef __cplusplus
extern "C" ManxCore manx_cmsis_core;
#else
extern ManxCore manx_cmsis_core;
#endif

#define MANX_INTRINSIC static __inline__ __attribute__((unused))
#define MANX_CORE (*manx_core_in_use())

// It links the hook that clears them.
MANX_INTRINSIC ManxCore* manx_core_in_use(void) {
  MANX_USE_HOOK(registers);
  return &manx_cmsis_core;
}

#define MANX_CORE_REGISTER(name, field, mask)                            \
  MANX_INTRINSIC ManxWord __get_##name(void) { return MANX_CORE.field; } \
  MANX_INTRINSIC void __set_##name(ManxWord value) { MANX_CORE.field = value & (mask); }
MANX_CORE_REGISTER(PRIMASK, primask, 1U)
MANX_CORE_REGISTER(FAULTMASK, faultmask, 1U)
MANX_CORE_REGISTER(BASEPRI, basepri, 0xffU)
MANX_CORE_REGISTER(CONTROL, control, 0xffU)
MANX_CORE_REGISTER(MSP, msp, ~3U)
MANX_CORE_REGISTER(PSP, psp, ~3U)
MANX_CORE_REGISTER(MSPLIM, msplim, ~7U)
MANX_CORE_REGISTER(PSPLIM, psplim, ~7U)
MANX_CORE_REGISTER(FPSCR, fpscr, ~0U)

MANX_INTRINSIC ManxWord __get_IPSR(void) { return MANX_CORE.ipsr; }
MANX_INTRINSIC ManxWord __get_APSR(void) { return MANX_CORE.apsr; }
MANX_INTRINSIC ManxWord __get_xPSR(void) { return MANX_CORE.apsr | MANX_CORE.ipsr; }
MANX_INTRINSIC void __enable_irq(void) { MANX_CORE.primask = 0; }
MANX_INTRINSIC void __disable_irq(void) { MANX_CORE.primask = 1; }
MANX_INTRINSIC void __enable_fault_irq(void) { MANX_CORE.faultmask = 0; }
MANX_INTRINSIC void __disable_fault_irq(void) { MANX_CORE.faultmask = 1; }

// It only ever masks more, and 0 masks nothing.
MANX_INTRINSIC void __set_BASEPRI_MAX(ManxWord value) {
  value &= 0xffU;
  if (value != 0 && (MANX_CORE.basepri == 0 || value < MANX_CORE.basepri)) MANX_CORE.basepri = value;
}

// ---- Hints and barriers

MANX_INTRINSIC void __WFI(void) {
  __COMPILER_BARRIER();
  if (MANX_CORE.on_wait) MANX_CORE.on_wait();
}
#define __WFE() __WFI()
#define __NOP() __COMPILER_BARRIER()
#define __SEV() __COMPILER_BARRIER()
#define __ISB() __COMPILER_BARRIER()
#define __DSB() __atomic_signal_fence(__ATOMIC_SEQ_CST)
#define __DMB() __atomic_signal_fence(__ATOMIC_SEQ_CST)
#define __BKPT(number) __builtin_trap()

// ---- Bits and bytes

MANX_INTRINSIC ManxWord __ROR(ManxWord value, ManxWord count) {
  return value >> (count & 31U) | value << (-count & 31U);
}
MANX_INTRINSIC ManxWord __RRX(ManxWord value) { return value >> 1 | (MANX_CORE.apsr >> 29 & 1U) << 31; }
MANX_INTRINSIC ManxWord __REV(ManxWord value) { return __builtin_bswap32(value); }
MANX_INTRINSIC ManxWord __REV16(ManxWord value) { return __ROR(__REV(value), 16); }
MANX_INTRINSIC __INT16_TYPE__ __REVSH(__INT16_TYPE__ value) {
  return (__INT16_TYPE__)__builtin_bswap16((ManxHalf)value);
}
MANX_INTRINSIC ManxByte __CLZ(ManxWord value) { return (ManxByte)(value != 0 ? __builtin_clz(value) : 32); }

MANX_INTRINSIC ManxWord __RBIT(ManxWord value) {
  ManxWord mirrored = 0;
  int left = 32;
  for (; left != 0; --left, value >>= 1) mirrored = mirrored << 1 | (value & 1U);
  return mirrored;
}

MANX_INTRINSIC __INT32_TYPE__ __SSAT(__INT32_TYPE__ value, ManxWord bits) {
  const __INT32_TYPE__ highest = (__INT32_TYPE__)((1U << (bits - 1)) - 1);
  return value > highest ? highest : value < -1 - highest ? -1 - highest : value;
}

MANX_INTRINSIC ManxWord __USAT(__INT32_TYPE__ value, ManxWord bits) {
  const ManxWord highest = (1U << bits) - 1;
  return value < 0 ? 0 : (ManxWord)value > highest ? highest : (ManxWord)value;
}

// ---- Loads and stores. Each is one volatile access, so it reaches a faked register.

#define MANX_PLAIN_ACCESS(load, store, type)                                  \
  MANX_INTRINSIC type load(const volatile type* address) { return *address; } \
  MANX_INTRINSIC void store(type value, volatile type* address) { *address = value; }
MANX_PLAIN_ACCESS(__LDRBT, __STRBT, ManxByte)
MANX_PLAIN_ACCESS(__LDRHT, __STRHT, ManxHalf)
MANX_PLAIN_ACCESS(__LDRT, __STRT, ManxWord)
MANX_PLAIN_ACCESS(__LDAB, __STLB, ManxByte)
MANX_PLAIN_ACCESS(__LDAH, __STLH, ManxHalf)
MANX_PLAIN_ACCESS(__LDA, __STL, ManxWord)

// As on the core, a store fails with 1 unless its load came before it, and no __CLREX since.
#define MANX_EXCLUSIVE_ACCESS(load, store, type)                      \
  MANX_INTRINSIC type load(const volatile type* address) {            \
    MANX_CORE.exclusive = address;                                    \
    return *address;                                                  \
  }                                                                   \
  MANX_INTRINSIC ManxWord store(type value, volatile type* address) { \
    const int has_failed = MANX_CORE.exclusive != address;            \
    __CLREX();                                                        \
    if (!has_failed) *address = value;                                \
    return (ManxWord)has_failed;                                      \
  }
MANX_INTRINSIC void __CLREX(void) { MANX_CORE.exclusive = 0; }
MANX_EXCLUSIVE_ACCESS(__LDREXB, __STREXB, ManxByte)
MANX_EXCLUSIVE_ACCESS(__LDREXH, __STREXH, ManxHalf)
MANX_EXCLUSIVE_ACCESS(__LDREXW, __STREXW, ManxWord)
MANX_EXCLUSIVE_ACCESS(__LDAEXB, __STLEXB, ManxByte)
MANX_EXCLUSIVE_ACCESS(__LDAEXH, __STLEXH, ManxHalf)
MANX_EXCLUSIVE_ACCESS(__LDAEX, __STLEX, ManxWord)
// NOLINTEND

#endif
#endif
