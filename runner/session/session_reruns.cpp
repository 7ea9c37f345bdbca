// session_reruns.cpp: how a session gets a test past a statement that is to fault or reset.
#include <utility>

#include "session/session.hpp"

namespace manx {

void Session::on_expectation(CheckEvent expectation) {
  miss_expectation();
  reruns_.enter_statement(expectation);
  expectation.values.clear();
  attempt_.expectation = std::move(expectation);
}

// The target reports a statement that ends, but not one that a longjmp leaves, or that holds another.
void Session::miss_expectation() {
  if (attempt_.expectation) attempt_.add_failure(*std::exchange(attempt_.expectation, std::nullopt));
}

bool Session::rerun_after_crash() {
  attempt_.ending = Attempt::Ending::crashed;
  if (!attempt_.crashed_as_expected() || !reruns_.take_crashed(attempt_)) return false;
  rig_.on_rerun(*job_, attempt_);
  attempt_ = {};
  forget_damage();
  may_have_gone_wrong_ = false;
  return true;
}

// Returns whether it has sent a command, which must end before the test can start.
bool Session::prepare_rerun() {
  const uint32_t count = reruns_.statements_to_pass_over();
  if (count == 0 || preparation_ != Preparation::none) return false;
  preparation_ = Preparation::sent;
  stage_ = 0;
  send_command({.type = MANX_COMMAND_RUN,
                .address = options_.pass_over_entry,
                .count = 1,
                .arguments = std::string(bytes_of(count))});
  return true;
}

}  // namespace manx
