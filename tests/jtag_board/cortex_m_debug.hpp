// cortex_m_debug.hpp: what a debugger sees on an LM3S6965: core debug, the FPB and the flash controller.
// QEMU has none of these. All other addresses go to QEMU.
#pragma once
#include <cstdint>
#include <fstream>
#include "qemu.hpp"

class CortexMDebug {
 public:
  // The chip comes with flash.bin in it, if there is one, since programming by JTAG takes seconds.
  explicit CortexMDebug(Qemu& qemu) : qemu_(qemu) {
    std::ifstream file("flash.bin", std::ios::binary);
    uint32_t address = 0;
    for (char byte = 0; file.get(byte); ++address) store(address, 1, static_cast<uint8_t>(byte));
  }

  std::optional<uint32_t> read(uint32_t address, unsigned size) {
    switch (address) {
      case DHCSR: {
        if (!halted_ && !qemu_.running()) halt(DFSR_BKPT);
        const uint32_t status = dhcsr_ | S_REGRDY | (halted_ ? S_HALT : S_RETIRE) | reset_seen_;
        reset_seen_ = 0;
        return status;
      }
      case DCRDR:
        return dcrdr_;
      case DEMCR:
        return demcr_;
      case DFSR:
        return dfsr_;
      case FP_CTRL:
        return comparators_.size() << 4 | fpb_enabled_;
    }
    if (address - FP_COMP < sizeof comparators_) return comparators_[(address - FP_COMP) / 4];
    if (address >> 20 == 0xE00 && address >> 12 != 0xE000E) return 0;  // No DWT, ITM or TPIU.
    if (address >> 12 == FMA >> 12) return 0;                          // Flash is never busy.
    return qemu_.read(address, size);
  }

  void write(uint32_t address, unsigned size, uint32_t value) {
    if (address == DHCSR && value >> 16 == 0xA05F)
      control(value & 15);
    else if (address == DCRSR && halted_)
      move_register(value & 0x7F, value >> 16 & 1);
    else if (address == DCRDR)
      dcrdr_ = value;
    else if (address == DEMCR)
      demcr_ = value;
    else if (address == DFSR)
      dfsr_ &= ~value;
    else if (address == AIRCR && value >> 16 == 0x05FA && value & 5)
      reset();
    else if (address == FP_CTRL && value & 2)
      change_breakpoints(fpb_enabled_, value & 1);
    else if (address - FP_COMP < sizeof comparators_)
      change_breakpoints(comparators_[(address - FP_COMP) / 4], value);
    else if (address == FMA)
      flash_address_ = value & (FLASH_SIZE - 4);
    else if (address == FMD)
      flash_data_ = value;
    else if (address == FMC && value >> 16 == 0xA442)
      flash_command(value);
    else if (address >= FLASH_SIZE && address < 0xE0000000)
      store(address, size, value);
  }

  void reset() {
    qemu_.reset();
    reset_seen_ = S_RESET;
    if (dhcsr_ & C_DEBUGEN && demcr_ & VC_CORERESET) return halt(DFSR_VCATCH);
    dhcsr_ &= ~C_HALT;
    halted_ = false;
    rearm();
  }

 private:
  enum : uint32_t {
    AIRCR = 0xE000ED0C,
    DFSR = 0xE000ED30,
    DHCSR = 0xE000EDF0,
    DCRSR = 0xE000EDF4,
    DCRDR = 0xE000EDF8,
    DEMCR = 0xE000EDFC,
    FP_CTRL = 0xE0002000,
    FP_COMP = 0xE0002008,
    FMA = 0x400FD000,
    FMD = 0x400FD004,
    FMC = 0x400FD008,
    FLASH_SIZE = 256 << 10
  };

  enum : uint32_t {
    C_DEBUGEN = 1,
    C_HALT = 2,
    C_STEP = 4,
    S_REGRDY = 1 << 16,
    S_HALT = 1 << 17,
    S_RETIRE = 1 << 24,
    S_RESET = 1 << 25,
    VC_CORERESET = 1,
    DFSR_HALTED = 1,
    DFSR_BKPT = 2,
    DFSR_VCATCH = 8
  };

  void control(uint32_t bits) {
    dhcsr_ = bits & C_DEBUGEN ? bits : 0;
    if (dhcsr_ & C_HALT) {
      if (!halted_) halt(qemu_.running() ? DFSR_HALTED : DFSR_BKPT);
    } else if (halted_ && dhcsr_ & C_STEP) {
      const bool on_breakpoint = breakpoints().count(qemu_.registers()[Qemu::PC]);
      if (!on_breakpoint) qemu_.step();
      halt(on_breakpoint ? DFSR_BKPT : DFSR_HALTED);
    } else {
      halted_ = false;
      rearm();
    }
  }

  void halt(uint32_t reason) {
    qemu_.stop();
    halted_ = true;
    dhcsr_ |= C_HALT;
    dfsr_ |= reason;
  }

  void change_breakpoints(uint32_t& setting, uint32_t value) {
    setting = value;
    rearm();
  }

  void rearm() {
    if (!halted_) qemu_.run(breakpoints());
  }

  std::set<uint32_t> breakpoints() const {
    if (!(dhcsr_ & C_DEBUGEN)) return {};
    std::set<uint32_t> all = bkpt_opcodes_;
    for (uint32_t comparator : comparators_)
      for (unsigned half : {0, 1})
        if (fpb_enabled_ & comparator && comparator >> (30 + half) & 1)
          all.insert((comparator & 0x1FFFFFFC) + 2 * half);
    return all;
  }

  // Selectors 0 to 16 match QEMU's order. It hides the rest: MSP shows as SP, the others as 0.
  void move_register(unsigned selector, bool to_core) {
    if (selector == 17) selector = Qemu::SP;
    Qemu::Registers values = qemu_.registers();
    if (!to_core) {
      dcrdr_ = selector < values.size() ? values[selector] : 0;
    } else if (selector < values.size()) {
      values[selector] = dcrdr_;
      qemu_.set_registers(values);
    }
  }

  // Bit 0 programs a word, bit 1 erases a 1 KiB page and bit 2 erases everything.
  void flash_command(uint32_t command) {
    if (command & 1) return store(flash_address_, 4, flash_data_ & qemu_.read(flash_address_, 4).value());
    const uint32_t size = command & 4 ? FLASH_SIZE : command & 2 ? 1024u : 0u;
    for (uint32_t offset = 0; offset < size; offset += 4) store((flash_address_ & -size) + offset, 4, ~0u);
  }

  // In QEMU a BKPT instruction faults. Note each one as it is written, and stop just before it.
  void store(uint32_t address, unsigned size, uint32_t value) {
    qemu_.write(address, size, value, address < FLASH_SIZE);
    for (uint32_t i = 0; i < size; ++i) {
      if (!((address + i) & 1)) continue;
      if ((value >> 8 * i & 0xFF) == 0xBE)
        bkpt_opcodes_.insert(address + i - 1);
      else
        bkpt_opcodes_.erase(address + i - 1);
    }
  }

  Qemu& qemu_;
  bool halted_ = true;  // Blank flash would lock up, and a lockup aborts QEMU.
  uint32_t dhcsr_ = C_DEBUGEN | C_HALT, dfsr_ = DFSR_HALTED, dcrdr_ = 0, demcr_ = 0, reset_seen_ = 0;
  uint32_t fpb_enabled_ = 0, flash_address_ = 0, flash_data_ = 0;
  std::array<uint32_t, 6> comparators_{};
  std::set<uint32_t> bkpt_opcodes_;
};
