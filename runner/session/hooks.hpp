// hooks.hpp: which of an image's hooks run around a test, and the arguments that tell the target so.
#pragma once
#include <set>

#include "image/image.hpp"
#include "wire/messages.hpp"

namespace manx {

class Hooks {
 public:
  Hooks() = default;
  // Coverage and the stack cost time, so they run only if they are `wanted`, or for a test with stack=.
  Hooks(const Image& image, const std::set<std::string>& wanted);

  [[nodiscard]] bool surround(const Test& test) const { return !always_.empty() || adds_stack(test); }
  [[nodiscard]] bool adds_stack(const Test& test) const { return stack_ != 0 && test.options->stack_bytes; }
  [[nodiscard]] bool measures_stack(const Test& test) const {
    return measures_every_stack_ || adds_stack(test);
  }

  // These entries take the place of the SETUP and the TEARDOWN.
  [[nodiscard]] Address open() const { return open_; }
  [[nodiscard]] Address close() const { return close_; }

  // On the PC, the entry that tells the target that a scenario is not over with this call. Otherwise 0.
  [[nodiscard]] Address more_steps() const { return more_steps_; }

  // The entry that says how many expected faults a rerun is to pass over. 0 if the image expects none.
  static Address pass_over_entry(const Image& image);
  // The entry that runs a batch. 0 if the image takes none.
  static Address batch_entry(const Image& image);

  // They go before the test's own.
  [[nodiscard]] std::string arguments(const Test& test, bool has_arguments, bool is_scenario) const;

 private:
  Address origin_ = 0;
  Address open_ = 0;
  Address close_ = 0;
  Address stack_ = 0;
  Address more_steps_ = 0;
  bool measures_every_stack_ = false;
  std::vector<Address> always_;
};

}  // namespace manx
