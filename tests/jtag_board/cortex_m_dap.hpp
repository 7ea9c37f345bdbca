// cortex_m_dap.hpp: ADIv5: a JTAG-DP with one MEM-AP in front of the Cortex-M bus.
#pragma once
#include <cstdint>

#include "cortex_m_debug.hpp"
#include "tap.hpp"

class CortexMDap : public Chip {
 public:
  CortexMDap(Qemu& qemu, const Habits& habits) : bus_(qemu, habits), hides_lockup_(habits.contains("hla")) {}

  uint32_t idcode() const override { return 0x3BA00477; }

  void release_reset() override { bus_.reset(); }

  // Reads are posted: each scan returns the result of the one before it.
  Scan capture(unsigned ir) override {
    if (ir != ABORT && ir != DPACC && ir != APACC) return bypass;
    return {35, uint64_t{result_} << 3 | ACK_OK};
  }

  void update(unsigned ir, uint64_t bits) override {
    const bool read = bits & 1;
    const unsigned reg = (bits & 6) << 1;
    if (ir == DPACC) result_ = debug_port(read, reg, bits >> 3);
    if (ir == APACC && !error_)
      result_ = select_ >> 24 ? 0 : access_port(read, (select_ & 0xF0) | reg, bits >> 3);
  }

 private:
  enum : uint32_t { ABORT = 0x8, DPACC = 0xA, APACC = 0xB, ACK_OK = 2 };

  enum : uint32_t { CTRL_STAT = 4, SELECT = 8, STICKYERR = 1 << 5, POWER_REQUESTS = 0x50000000 };

  enum : uint32_t { CSW = 0, TAR = 4, DRW = 0xC, BANKED = 0x10, BASE = 0xF8, IDR = 0xFC };

  enum : uint32_t { INCREMENT = 0x10, PACKED = 0x20, DEVICE_ENABLED = 0x40 };

  uint32_t debug_port(bool read, unsigned reg, uint32_t value) {
    if (!read && reg == SELECT) select_ = value;
    if (!read && reg == CTRL_STAT) {
      power_ = value & POWER_REQUESTS;
      error_ &= ~value;
    }
    return reg == CTRL_STAT ? power_ | power_ << 1 | error_ : reg == SELECT ? select_ : 0;
  }

  uint32_t access_port(bool read, unsigned reg, uint32_t value) {
    if (reg == CSW) return read ? csw_ | DEVICE_ENABLED : csw_ = value & ~PACKED;
    if (reg == TAR) return read ? tar_ : tar_ = value;
    if ((reg & 0xF0) == BANKED) {
      // OpenOCD polls the core through these registers, and a script's reads go through DRW.
      const uint32_t address = (tar_ & ~15u) | (reg & 15);
      const bool hides = hides_lockup_ && address == CortexMDebug::DHCSR;
      return transfer(read, address, 4, value) & ~(hides ? CortexMDebug::S_LOCKUP : 0);
    }
    if (reg != DRW) return reg == IDR ? 0x24770011 : reg == BASE ? 0xFFFFFFFF : 0;
    const uint32_t address = tar_, size = csw_ & 2 ? 4 : 1 + (csw_ & 1);
    if (csw_ & INCREMENT) tar_ += size;
    return transfer(read, address, size, value);
  }

  // Bytes and halfwords travel in the byte lanes of their address.
  uint32_t transfer(bool read, uint32_t address, unsigned size, uint32_t value) {
    const unsigned lane = 8 * (address & 3);
    if (!read) {
      bus_.write(address, size, value >> lane);
      return 0;
    }
    const auto data = bus_.read(address, size);
    if (!data) error_ = STICKYERR;
    return data.value_or(0) << lane;
  }

  CortexMDebug bus_;
  bool hides_lockup_;
  uint32_t result_ = 0, power_ = 0, error_ = 0, select_ = 0, csw_ = 0, tar_ = 0;
};
