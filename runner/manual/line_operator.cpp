#include "manual/operators.hpp"

namespace manx {

Reply LineOperator::ask(const Job& job, ManxCheck kind, const std::string& question, const Attempt& so_far) {
  using enum Answer::Kind;
  // A TEARDOWN may still ask, and must not keep a person who has said to stop.
  if (has_stopped_)
    return {.operator_abort = OperatorAbort{OperatorAbort::Kind::stop, "the operator stopped the run"}};
  pose(job, kind, question, so_far);
  Reply reply;
  const auto record = [&](const std::string& asked, const std::string& said) {
    reply.dialogue.push_back({asked, said, name_, std::chrono::system_clock::now()});
  };
  const auto withdraw = [&](OperatorAbort::Kind how, std::string reason) {
    reply.operator_abort = {how, std::move(reason)};
    return reply;
  };
  for (;;) {
    const std::optional<Answer> answer = next_answer(kind);
    if (!answer) {
      record(question, "no answer");
      return withdraw(OperatorAbort::Kind::not_run, "the answers ran out at: " + question);
    }
    const auto is = [&](auto... kinds) { return ((answer->kind == kinds) || ...); };
    const bool is_remark = is(remark) || (is(nothing) && !answer->remark.empty());
    const bool fits = kind == MANX_IS_CONFIRM      ? is(yes, no)
                      : kind == MANX_IS_ASK_NUMBER ? is(number)
                                                   : is(nothing, done, yes);
    if (!is_remark && !fits && !is(skip, repeat, stop)) {
      const std::string_view wanted = kind == MANX_IS_CONFIRM      ? "yes or no"
                                      : kind == MANX_IS_ASK_NUMBER ? "a number, like 3.3"
                                                                   : "Enter, or ok";
      if (std::optional<std::string> reason = refuse(*answer, wanted))
        return withdraw(OperatorAbort::Kind::not_run, *reason);
      continue;
    }
    if (!is_remark) record(question, answer->word);
    if (!answer->remark.empty()) record("remark", answer->remark);
    if (is_remark) continue;

    has_stopped_ = is(stop);
    if (is(stop)) return withdraw(OperatorAbort::Kind::stop, "the operator stopped the run");
    if (is(skip)) return withdraw(OperatorAbort::Kind::not_run, "the operator skipped it");
    if (is(repeat)) return withdraw(OperatorAbort::Kind::repeat, "the operator started it over");
    reply.is_yes = !is(no);
    reply.number = answer->number;
    return reply;
  }
}

}  // namespace manx
