// arm_unwinder.hpp: the calling convention that every 32-bit ARM core follows.
#pragma once
#include "processor/unwinder.hpp"

namespace manx {

class ArmUnwinder : public Unwinder {
 public:
  enum { thumb_fp = 7, arm_fp = 11, sp = 13, lr = 14, pc = 15, register_count = 16 };

  explicit ArmUnwinder(const StoppedCore& core) : Unwinder(core, {sp, lr, {thumb_fp, arm_fp}}) {}

  // A halt's extra[1] is r7.
  [[nodiscard]] State first_state() const;

 protected:
  [[nodiscard]] bool follows_call(uint32_t address) const override;
};

}  // namespace manx
