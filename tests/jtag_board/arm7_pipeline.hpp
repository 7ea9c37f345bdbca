// arm7_pipeline.hpp: an ARM7TDMI in debug state. The debugger feeds it instructions and data, one bus cycle
// at a time. It runs only the instruction forms that OpenOCD sends.
#pragma once
#include <cstdint>
#include <deque>
#include <functional>
#include <iostream>

#include "qemu.hpp"

class Arm7Pipeline {
 public:
  using Store = std::function<void(uint32_t address, unsigned size, uint32_t value)>;

  bool shows_boot_rom = false;

  Arm7Pipeline(Qemu& qemu, Store store) : qemu_(qemu), store_(std::move(store)) {}

  bool thumb() const { return thumb_; }

  uint32_t data_bus() const { return cycles_.empty() ? 0 : cycles_.front().output; }

  // The first instruction fed in sits `ahead` instructions past the one where the core stopped.
  void enter(unsigned ahead) {
    r_ = qemu_.registers();
    thumb_ = r_[PSR] & T_BIT;
    r_[PSR] &= ~T_BIT;
    jump(r_[PC] + ahead * width());
  }

  // One debug clock. It is a data cycle if one is due. Otherwise it fetches, and executes the
  // instruction fetched two clocks ago.
  void clock(uint32_t bus) {
    if (!cycles_.empty()) {
      const int target = cycles_.front().target;
      cycles_.pop_front();
      if (target == PC) {
        fetched_.clear();
        next_fetch_ = bus & -width();
      } else if (target != NONE) {
        r_[target] = bus;
      }
      return;
    }
    r_[PC] = next_fetch_;
    next_fetch_ += width();
    fetched_.push_back(bus);
    if (fetched_.size() < 3) return;
    const uint32_t op = fetched_.front();
    fetched_.pop_front();
    thumb_ ? execute_thumb(op & 0xFFFF) : execute_arm(op);
  }

  // RESTART runs the last instruction fetched at system speed. A load or store touches real
  // memory and stays in debug state. A branch leaves it, and the result is then true.
  bool restart() {
    if (fetched_.empty()) return false;
    const uint32_t op = fetched_.back(), pc = next_fetch_ + width();
    jump(next_fetch_);
    if (!thumb_ && op >> 24 != 0xEA) {
      access_memory(op);
      return false;
    }
    r_[PC] = pc + (thumb_ ? int32_t(op << 21) >> 20 : int32_t(op << 8) >> 6);
    if (thumb_) r_[PSR] |= T_BIT;
    qemu_.set_registers(r_);
    return true;
  }

 private:
  enum { NONE = -1, PC = Qemu::PC, PSR = Qemu::PSR };

  static constexpr uint32_t T_BIT = 0x20, MODE = 0x1F, ABORT_MODE = 0x17, LOAD = 1 << 20, SPSR = 1 << 22;

  struct Cycle {
    int target;       // The register that takes the bus value.
    uint32_t output;  // What the core drives onto the bus.
  };

  uint32_t width() const { return thumb_ ? 2 : 4; }

  void jump(uint32_t address) {
    fetched_.clear();
    cycles_.clear();
    next_fetch_ = address;
  }

  void exchange(uint32_t address) {
    thumb_ = address & 1;
    jump(address & -width());
  }

  void transfer(bool load, uint32_t list) {
    for (int i = 0; i < 16; ++i)
      if (list >> i & 1) cycles_.push_back(load ? Cycle{i, 0} : Cycle{NONE, r_[i] + (i == PC ? 4 : 0)});
    if (load) cycles_.push_back({NONE, 0});  // A load ends with an internal cycle.
  }

  void execute_thumb(uint32_t op) {
    if (op >> 11 == 0x0C)
      transfer(false, 1 << (op & 7));  // STR
    else if (op >> 11 == 0x09)
      transfer(true, 1 << (op >> 8 & 7));  // LDR Rd, [PC]
    else if (op >> 8 == 0x46)
      r_[(op & 7) | (op >> 4 & 8)] = r_[op >> 3 & 15];  // MOV, also the NOP
    else if (op >> 8 == 0x47)
      exchange(r_[op >> 3 & 15]);  // BX
    else
      std::cerr << "unsupported Thumb instruction " << std::hex << op << '\n';
  }

  void execute_arm(uint32_t op) {
    const unsigned rd = op >> 12 & 15;
    if (op >> 25 == 0x74)
      transfer(op & LOAD, op);  // LDM, STM
    else if (op >> 26 == 0x39)
      transfer(op & LOAD, 1 << rd);  // LDR, STR
    else if (op >> 4 == 0xE12FFF1)
      exchange(r_[op & 15]);  // BX
    else if ((op & 0xFFFF0FF0) == 0xE1A00000)
      r_[rd] = r_[op & 15];  // MOV, also the NOP
    else if ((op & 0xFFBF0FFF) == 0xE10F0000)
      r_[rd] = op & SPSR ? run_in_qemu(op)[rd] : r_[PSR];  // MRS
    else if ((op & 0xFFB0F000) == 0xE320F000)
      write_status(op);  // MSR immediate
    else
      std::cerr << "unsupported ARM instruction " << std::hex << op << '\n';
  }

  void write_status(uint32_t op) {
    if (op & SPSR) return void(run_in_qemu(op));
    const uint32_t value = (op & 0xFF) * 0x100000001ull >> (op >> 7 & 30);
    uint32_t mask = 0;
    for (int field = 0; field < 4; ++field) mask |= (op >> (16 + field) & 1) * 0xFFu << 8 * field;
    set_cpsr((r_[PSR] & ~mask) | (value & mask));
  }

  // QEMU writes the CPSR last and swaps the banked registers when the mode changes.
  void set_cpsr(uint32_t value) {
    const bool new_mode = (r_[PSR] ^ value) & MODE;
    r_[PSR] = value;
    if (new_mode) {
      qemu_.set_registers(r_);
      r_ = qemu_.registers();
    }
  }

  // The gdb stub hides the SPSR. Borrow the reserved vector and step one real instruction there.
  Qemu::Registers run_in_qemu(uint32_t op) {
    Qemu::Registers values = r_;
    values[PC] = 0x14;
    const uint32_t saved = qemu_.read(0x14, 4).value();
    qemu_.write(0x14, 4, op);
    qemu_.set_registers(values);
    qemu_.step();
    qemu_.write(0x14, 4, saved);
    return qemu_.registers();
  }

  // LDMIA, STMIA, LDRH, STRH, LDRB or STRB. Each one moves its base register on.
  void access_memory(uint32_t op) {
    const unsigned size = op >> 25 == 0x74 ? 4 : op >> 26 == 0x39 ? 1 : 2;
    const uint32_t list = size == 4 ? op : 1u << (op >> 12 & 15);
    uint32_t& address = r_[op >> 16 & 15];
    for (int i = 0; i < 15; ++i) {
      if (!(list >> i & 1)) continue;
      if (!(op & LOAD))
        store_(address, size, r_[i]);
      else if (const auto value =
                   shows_boot_rom && address < 64 ? std::optional(0U) : qemu_.read(address, size))
        r_[i] = *value;
      else
        return set_cpsr((r_[PSR] & ~MODE) | ABORT_MODE);
      address += size;
    }
  }

  Qemu& qemu_;
  Store store_;
  Qemu::Registers r_{};
  bool thumb_ = false;
  uint32_t next_fetch_ = 0;
  std::deque<uint32_t> fetched_;
  std::deque<Cycle> cycles_;
};
