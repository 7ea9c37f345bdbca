// arm7_ice.hpp: ARM7TDMI scan chain 1 (the data bus) and scan chain 2 (the EmbeddedICE registers).
#pragma once
#include <cstdint>

#include "arm7_pipeline.hpp"
#include "habits.hpp"
#include "tap.hpp"

class Arm7Ice : public Chip {
 public:
  Arm7Ice(Qemu& qemu, const Habits& habits)
      : qemu_(qemu), habits_(habits), core_(qemu, [this](auto... args) { store(args...); }) {
    halt();
  }

  uint32_t idcode() const override { return 0x3F0F0F0F; }

  void release_reset() override {
    qemu_.reset();
    core_.shows_boot_rom = habits_.contains("boot_rom");
    run();
  }

  // Chain 1 is the BREAKPT bit, then D31 down to D0. Chain 2 is data, address and a write bit.
  Scan capture(unsigned ir) override {
    if (ir == SCAN_N) return {4, 8};
    if (ir == INTEST && chain_ == 1) return {33, uint64_t{reverse(core_.data_bus())} << 1};
    return ir == INTEST && chain_ == 2 ? Scan{38, result_} : bypass;
  }

  void update(unsigned ir, uint64_t bits) override {
    if (ir == SCAN_N) chain_ = bits;
    if (ir == INTEST && chain_ == 1) bus_ = reverse(bits >> 1);
    if (ir != INTEST || chain_ != 2) return;
    const unsigned reg = bits >> 32 & 31;
    if (!halted_ && !qemu_.running()) halt();
    if (bits >> 37) {
      ice_[reg] = bits;
      if (!halted_) run();
    } else if (reg == STATUS) {
      result_ = halted_ ? DBGACK | SYSCOMP | core_.thumb() << 4 : 0;
    } else {
      result_ = reg == COMMS_CONTROL ? 1 << 28 : ice_[reg];  // EmbeddedICE version 1.
    }
  }

  void enter_idle(unsigned ir) override {
    if (halted_ && ir == INTEST && chain_ == 1) core_.clock(bus_);
    if (halted_ && ir == RESTART && core_.restart()) run();
  }

 private:
  enum : unsigned { SCAN_N = 2, RESTART = 4, INTEST = 0xC };

  enum : unsigned { CONTROL = 0, STATUS = 1, COMMS_CONTROL = 4, UNIT_0 = 8, UNIT_1 = 16 };

  enum : unsigned { ADDRESS, ADDRESS_MASK, DATA, DATA_MASK, MATCH, MATCH_MASK };  // Within a unit.

  enum : unsigned { DBGACK = 1, DBGRQ = 2, SYSCOMP = 8, NOT_FETCH = 8, RANGE = 0x80, ENABLE = 0x100 };

  static uint32_t reverse(uint32_t value) {
    uint32_t result = 0;
    for (int i = 0; i < 32; ++i) result = result << 1 | (value >> i & 1);
    return result;
  }

  void halt(unsigned ahead = 3) {
    qemu_.stop();
    halted_ = true;
    core_.enter(ahead);
  }

  // Turns the two watchpoint units into QEMU breakpoints. A set mask bit means "ignore".
  void run() {
    if (ice_[CONTROL] & DBGRQ) return halt(2);
    std::set<uint32_t> breakpoints;
    for (const uint32_t* unit : {&ice_[UNIT_0], &ice_[UNIT_1]}) {
      if (!(unit[MATCH] & ENABLE) || unit[MATCH] & NOT_FETCH) continue;
      if (unit[ADDRESS_MASK] != ~0u) {  // One address: a hardware breakpoint.
        breakpoints.insert(unit[ADDRESS] & ~unit[ADDRESS_MASK]);
      } else if (unit[DATA_MASK] != ~0u) {  // One opcode: software breakpoints.
        breakpoints.insert(planted_.begin(), planted_.end());
      } else {  // Any fetch: a halt. Any fetch outside unit 1's range: a step.
        if (halted_ && !(unit[MATCH_MASK] & RANGE)) qemu_.step();
        return halt();
      }
    }
    halted_ = false;
    qemu_.run(breakpoints);
  }

  // QEMU cannot match on a fetched opcode, so note where OpenOCD writes its own.
  void store(uint32_t address, unsigned size, uint32_t value) {
    if (address == 0xE01FC040) core_.shows_boot_rom &= value != 1;
    qemu_.write(address, size, value);
    planted_.erase(planted_.lower_bound(address), planted_.upper_bound(address + size - 1));
    if (size > 1 && (value & 0xFFFF) == 0xDEEE) planted_.insert(address);
  }

  Qemu& qemu_;
  const Habits& habits_;
  Arm7Pipeline core_;
  bool halted_ = true;
  uint32_t chain_ = 0, bus_ = 0, result_ = 0, ice_[32] = {};
  std::set<uint32_t> planted_;
};
