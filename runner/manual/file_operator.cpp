// file_operator.cpp: replays a file of answers, one a line.
#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <memory>
#include "manual/operators.hpp"
#include "plan/lines.hpp"
#include "support/text.hpp"
#include "system/text_file.hpp"

namespace manx {
namespace {

class FileOperator : public LineOperator {
 public:
  explicit FileOperator(const std::string& path) : LineOperator(printable(path)), path_(path) {
    const std::string text = read_text_file(path);
    int line = 0;
    for (const std::string_view written : lines_of_list(text, path)) {
      const Answer answer = parse_answer(written);
      ++line;
      if (answer.kind == Answer::Kind::unclear) {
        throw InputError({path, line}, fmt::format("'{}' is not an answer", abridge(answer.word)),
                         "write yes or pass, no or fail, ok, skip, error, stop, or a number like 1234.5");
      }
      if (answer.kind != Answer::Kind::nothing) answers_.emplace_back(line, answer);
    }
  }

  void on_attempt_concluded() override {
    spent_ = next_;
    starts_.clear();
  }

  // Had it been used, a "no", an "error" or a number that is left over could have kept a test from passing.
  [[nodiscard]] std::optional<std::string> complaint() const override {
    for (size_t index = spent_; index < answers_.size() && !has_stopped(); ++index) {
      const auto& [line, answer] = answers_[index];
      if (answer.kind != Answer::Kind::no && answer.kind != Answer::Kind::number && answer.word != "error")
        continue;
      return Error({path_, line}, fmt::format("no question was left for the answer '{}'", answer.word),
                   "give one answer for each CONFIRM and ASK_NUMBER that runs; a PROMPT takes 'ok' or none")
          .what();
    }
    return std::nullopt;
  }

 private:
  void pose(const Job& /*job*/, ManxCheck /*kind*/, const std::string& /*question*/,
            const Attempt& so_far) override {
    // After damage on the link, an attempt goes back to its start or to its last expected fault.
    const size_t asked = so_far.dialogue.size();
    starts_.erase(starts_.upper_bound(asked), starts_.end());
    next_ = starts_.try_emplace(asked, next_).first->second;
  }

  std::optional<Answer> next_answer(ManxCheck kind) override {
    using enum Answer::Kind;
    const Answer::Kind next = next_ < answers_.size() ? answers_[next_].second.kind : nothing;
    // A PROMPT needs no line of its own.
    if (kind == MANX_IS_PROMPT && (next == nothing || next == yes || next == no || next == number))
      return parse_answer("");
    return next != nothing ? std::optional(answers_[next_++].second) : std::nullopt;
  }

  // Every later answer would now go to the wrong question.
  std::optional<std::string> refuse(const Answer& answer, std::string_view wanted) override {
    const int line = answers_[next_ - 1].first;
    next_ = answers_.size();
    return printable(fmt::format("{}:{}: the answer '{}' is not {}", path_, line, answer.word, wanted));
  }

  std::string path_;
  std::vector<std::pair<int, Answer>> answers_;  // with their lines
  size_t next_ = 0;
  size_t spent_ = 0;
  std::map<size_t, size_t> starts_;  // of each question's answers, by the length of the dialogue before it
};

}  // namespace

std::unique_ptr<LineOperator> make_file_operator(const std::string& path) {
  return std::make_unique<FileOperator>(path);
}

}  // namespace manx
