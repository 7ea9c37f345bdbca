#include "tools/story/steps/walk.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "report/result_text.hpp"
#include "support/text.hpp"
#include "verdict/verdict.hpp"

namespace manx::story {
namespace {

struct Question {
  std::string text;
  Failure if_denied;
  size_t step = 0;
};

std::vector<Question> questions_for(const Case& test) {
  std::vector<Question> questions;
  const size_t step_count = test.step_count();
  size_t number = 0;
  for (const Unit* part : test.parts) {
    const std::string& file = part->story->file;
    std::string text;
    for (const Sentence& step : part->steps) {
      ++number;
      text += step.whole() + '\n' + indent(attachments_text(step), "  ");
      if (step.role != Role::outcome && &step != &part->steps.back().get()) continue;
      questions.push_back(
          {std::exchange(text, "") + (step.role == Role::outcome ? "Is it so?" : "Did it work?"),
           {file, step.line,
            fmt::format("the answer was no\n    step      {} of {}{}", number, step_count,
                        story_rows(test, {part, &step}))},
           number});
    }
    if (part->steps.empty())
      questions.push_back({part->label() + "\nIs it so?", {file, part->line, "the answer was no"}});
  }
  for (Question& question : questions) question.text = trim(indent(printable(question.text), "  "));
  return questions;
}

// The reply that ended it: the first that is not a yes, or else the last.
Reply ask_all(const Case& test, Operator& person, Result& result) {
  const Job job{.own_name = test.title + " (answer y or pass, n or fail, or error)"};
  Attempt so_far;
  Reply reply;
  for (const Question& question : questions_for(test)) {
    reply = person.ask(job, MANX_IS_CONFIRM, question.text, so_far);
    so_far.dialogue.insert(so_far.dialogue.end(), reply.dialogue.begin(), reply.dialogue.end());
    if (!reply.operator_abort && !reply.is_yes) add_failure(result, question.if_denied, question.step);
    if (reply.operator_abort || !reply.is_yes) break;
  }
  result.dialogue.insert(result.dialogue.end(), so_far.dialogue.begin(), so_far.dialogue.end());
  person.on_attempt_concluded();
  return reply;
}

}  // namespace

void walk_through(const Case& test, Operator& person, Result& result) {
  const Instant began = Clock::now();
  Reply reply;
  do {
    ++result.attempts;
    reply = ask_all(test, person, result);
  } while (reply.operator_abort && reply.operator_abort->kind == OperatorAbort::Kind::repeat);
  result.seconds = to_seconds(Clock::now() - began);
  if (!reply.operator_abort) {
    judge_answer(reply.is_yes, result);
  } else if (std::ranges::count(reply.dialogue, "error", &Exchange::answer) != 0) {
    mark_error(result, "the operator could not carry it out");
  } else {
    mark_not_run(result, on_one_line(reply.operator_abort->reason));
  }
}

std::string story_rows(const Case& test, const Case::Step& step) {
  const Unit& unit = *step.unit;
  std::string rows = fmt::format("\n    story     {}:{}: {}", unit.story->file, step.sentence->line,
                                 on_one_line(step.sentence->whole()));
  if (!unit.values.empty())
    rows += fmt::format("\n    example   {}:{}: {}", unit.story->file, unit.line, on_one_line(unit.label()));
  return printable(rows) + path_row(test);
}

std::string path_row(const Case& test) { return test.is_end_to_end ? "\n    path      " + test.title : ""; }

}  // namespace manx::story
