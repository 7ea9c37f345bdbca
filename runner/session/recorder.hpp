// recorder.hpp: gathers what a running test sends into its attempt.
#pragma once
#include <utility>
#include <vector>

#include "session/reruns.hpp"
#include "session/rig.hpp"
#include "wire/frame_decoder.hpp"

namespace manx {

constexpr bool is_question(ManxCheck check) {
  return check == MANX_IS_PROMPT || check == MANX_IS_CONFIRM || check == MANX_IS_ASK_NUMBER;
}

class AttemptRecorder {
 public:
  Attempt attempt;
  Reruns reruns;

  void add_value(const Frame& frame);
  [[nodiscard]] bool has_values() const { return !values_.empty(); }
  // For the event that ends their message.
  std::vector<Value> take_values() { return std::exchange(values_, {}); }

  // `job` is null between jobs. The caller answers a question.
  void add_event(uint8_t frame_type, CheckEvent event, const Job* job, Rig& rig);
  void add_reply(const Reply& reply);

  // The target reports a statement that ends, but not one that a longjmp leaves, or that holds another.
  void miss_expectation();

 private:
  void add_note(CheckEvent note, Rig& rig);

  std::vector<Value> values_;
  bool was_failure_ignored_ = false;  // the last one, and so is its annotation
};

}  // namespace manx
