// tap.hpp: the IEEE 1149.1 state machine. Both cores have a 4-bit IR with IDCODE at 0xE.
#pragma once
#include <cstdint>

struct Scan {
  unsigned length;
  uint64_t bits;
};

constexpr Scan bypass{1, 0};

// What sits behind the TAP. `ir` is the current JTAG instruction.
struct Chip {
  virtual ~Chip() = default;
  virtual uint32_t idcode() const = 0;
  virtual Scan capture(unsigned ir) = 0;
  virtual void update(unsigned ir, uint64_t bits) = 0;

  virtual void enter_idle(unsigned /*ir*/) {}

  virtual void release_reset() = 0;  // The SRST pin was pulsed.
};

class Tap {
 public:
  explicit Tap(Chip& chip) : chip_(chip) {}

  bool tdo() const { return scan_.bits & 1; }

  void reset() {
    state_ = Reset;
    ir_ = IDCODE;
  }

  void rising_edge(bool tms, bool tdi) {
    // One pair per state, in the order of the enum: the next state for TMS low and high.
    static constexpr State next[][2] = {
        {Idle, Reset},       {Idle, SelectDr},    {CaptureDr, SelectIr}, {ShiftDr, Exit1Dr},
        {ShiftDr, Exit1Dr},  {PauseDr, UpdateDr}, {PauseDr, Exit2Dr},    {ShiftDr, UpdateDr},
        {Idle, SelectDr},    {CaptureIr, Reset},  {ShiftIr, Exit1Ir},    {ShiftIr, Exit1Ir},
        {PauseIr, UpdateIr}, {PauseIr, Exit2Ir},  {ShiftIr, UpdateIr},   {Idle, SelectDr}};
    if (state_ == ShiftDr || state_ == ShiftIr)
      scan_.bits = scan_.bits >> 1 | uint64_t{tdi} << (scan_.length - 1);
    if (next[state_][tms] == state_) return;
    state_ = next[state_][tms];
    if (state_ == Reset) reset();
    if (state_ == Idle) chip_.enter_idle(ir_);
    if (state_ == CaptureIr) scan_ = {4, 1};
    if (state_ == UpdateIr) ir_ = scan_.bits;
    if (state_ == CaptureDr) scan_ = ir_ == IDCODE ? Scan{32, chip_.idcode()} : chip_.capture(ir_);
    if (state_ == UpdateDr) chip_.update(ir_, scan_.bits);
  }

 private:
  enum State {
    Reset,
    Idle,
    SelectDr,
    CaptureDr,
    ShiftDr,
    Exit1Dr,
    PauseDr,
    Exit2Dr,
    UpdateDr,
    SelectIr,
    CaptureIr,
    ShiftIr,
    Exit1Ir,
    PauseIr,
    Exit2Ir,
    UpdateIr
  };

  static constexpr unsigned IDCODE = 0xE;
  Chip& chip_;
  State state_ = Reset;
  unsigned ir_ = IDCODE;
  Scan scan_ = bypass;
};
