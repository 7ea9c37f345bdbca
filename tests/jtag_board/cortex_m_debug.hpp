// cortex_m_debug.hpp: what a debugger sees on an LM3S6965: core debug, the FPB and the flash controller.
// QEMU has none of these. All other addresses go to QEMU.
#pragma once
#include <cstdint>
#include <fstream>
#include <vector>
#include "habits.hpp"
#include "qemu.hpp"

class CortexMDebug {
 public:
  static constexpr uint32_t DHCSR = 0xE000EDF0, S_LOCKUP = 1 << 19;

  // The chip comes with flash.bin in it, if there is one, since programming by JTAG takes seconds. What
  // is programmed goes into that file too.
  CortexMDebug(Qemu& qemu, const Habits& habits) : qemu_(qemu), habits_(habits) {
    std::ifstream file("flash.bin", std::ios::binary);
    uint32_t address = 0;
    for (char byte = 0; file.get(byte); ++address) store(address, 1, static_cast<uint8_t>(byte));
  }

  std::optional<uint32_t> read(uint32_t address, unsigned size) {
    switch (address) {
      case DHCSR: {
        const bool has_stopped = !halted_ && !qemu_.running();
        const bool is_locked_up = has_stopped && qemu_.read(qemu_.registers()[Qemu::PC], 2) == LOCKUP_OPCODE;
        if (has_stopped && !is_locked_up) halt(DFSR_BKPT);
        const uint32_t status =
            dhcsr_ | S_REGRDY | (halted_ ? S_HALT : S_RETIRE) | reset_seen_ | (is_locked_up ? S_LOCKUP : 0);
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
    if (address == CLIDR && habits_.contains("cache")) return 3;
    if (address == CCR && has_cache()) return 1 << 16;
    if (is_missing(address) || is_cached(address)) return 0;
    if (address - FP_COMP < sizeof comparators_) return comparators_[(address - FP_COMP) / 4];
    if (address >> 20 == 0xE00 && address >> 12 != 0xE000E) return 0;  // No DWT, ITM or TPIU.
    if (address >> 12 == FMA >> 12) return 0;                          // Flash is never busy.
    return qemu_.read(address, size);
  }

  void write(uint32_t address, unsigned size, uint32_t value) {
    if (address == 0x40000000) has_sdram_ = true;
    if (is_missing(address)) return;
    if (address == DCCIMVAC)
      flush_line(value / 32);
    else if (is_cached(address))
      return;  // The core's own copy wins.
    else if (has_cache() && address >> 28 == 2)
      behind_cache_[address / 32].push_back({address, size, value});
    else if (address == DHCSR && value >> 16 == 0xA05F)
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
    has_sdram_ = has_run_ = false;
    if (dhcsr_ & C_DEBUGEN && demcr_ & VC_CORERESET) return halt(DFSR_VCATCH);
    dhcsr_ &= ~C_HALT;
    halted_ = false;
    rearm();
  }

 private:
  enum : uint32_t {
    AIRCR = 0xE000ED0C,
    DFSR = 0xE000ED30,
    CCR = 0xE000ED14,
    CLIDR = 0xE000ED78,
    DCCIMVAC = 0xE000EF70,
    DCRSR = 0xE000EDF4,
    DCRDR = 0xE000EDF8,
    DEMCR = 0xE000EDFC,
    FP_CTRL = 0xE0002000,
    FP_COMP = 0xE0002008,
    FMA = 0x400FD000,
    FMD = 0x400FD004,
    FMC = 0x400FD008,
    LOCKUP_OPCODE = 0xBEFF,  // A real lockup aborts QEMU.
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

  bool is_missing(uint32_t address) const {
    return habits_.contains("sdram") && !has_sdram_ && address >= 0x20004000 && address >> 28 == 2;
  }

  // At its worst, the cache holds all of RAM whenever the core stops, and fetches each line again at once.
  bool has_cache() const { return habits_.contains("cache") && has_run_; }
  bool is_cached(uint32_t address) const {
    return has_cache() && address >> 28 == 2 && !clean_lines_.contains(address / 32);
  }
  void flush_line(uint32_t line) {
    clean_lines_.insert(line);
    for (const auto& [address, size, value] : std::exchange(behind_cache_[line], {}))
      store(address, size, value);
  }

  void control(uint32_t bits) {
    dhcsr_ = bits & C_DEBUGEN ? bits : 0;
    if (dhcsr_ & C_HALT) {
      if (!halted_) halt(qemu_.running() ? DFSR_HALTED : DFSR_BKPT);
    } else if (halted_ && dhcsr_ & C_STEP) {
      const bool on_breakpoint = breakpoints().count(qemu_.registers()[Qemu::PC]);
      if (!on_breakpoint) qemu_.step();
      halt(on_breakpoint ? DFSR_BKPT : DFSR_HALTED);
    } else {
      if (halted_) {
        has_run_ = true;
        clean_lines_.clear();
        behind_cache_.clear();
      }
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
    if (command & 1)
      return program(flash_address_, word_to_program() & qemu_.read(flash_address_, 4).value());
    const uint32_t size = command & 4 ? FLASH_SIZE : command & 2 ? 1024u : 0u;
    for (uint32_t offset = 0; offset < size; offset += 4) program((flash_address_ & -size) + offset, ~0u);
  }

  uint32_t word_to_program() {
    if (!habits_.contains("patches")) return flash_data_;
    if (flash_address_ != 0x1c) return flash_address_ == 0x40c ? 0xfffffffe : flash_data_;
    uint32_t sum = 0;
    for (uint32_t address = 0; address < 0x1c; address += 4) sum += qemu_.read(address, 4).value();
    return -sum;
  }

  void program(uint32_t address, uint32_t word) {
    store(address, 4, word);
    flash_file_.seekp(address) << manx::bytes_of(word) << std::flush;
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
  const Habits& habits_;
  std::fstream flash_file_{"flash.bin", std::ios::in | std::ios::out | std::ios::binary};
  bool has_sdram_ = false, has_run_ = false;
  std::set<uint32_t> clean_lines_;
  std::map<uint32_t, std::vector<std::array<uint32_t, 3>>> behind_cache_;
  bool halted_ = true;  // Blank flash would lock up, and a lockup aborts QEMU.
  uint32_t dhcsr_ = C_DEBUGEN | C_HALT, dfsr_ = DFSR_HALTED, dcrdr_ = 0, demcr_ = 0, reset_seen_ = 0;
  uint32_t fpb_enabled_ = 0, flash_address_ = 0, flash_data_ = 0;
  std::array<uint32_t, 6> comparators_{};
  std::set<uint32_t> bkpt_opcodes_;
};
