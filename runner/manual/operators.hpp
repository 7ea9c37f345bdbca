// operators.hpp: who answers manual tests: a person at the terminal, or lines from a file or a pipe.
#pragma once
#include <algorithm>
#include <memory>
#include "manual/answer.hpp"
#include "run/image_run.hpp"

namespace manx {

class LineOperator : public Operator {
 public:
  Reply ask(const Job& job, ManxCheck kind, const std::string& question, const Attempt& so_far) final;
  void on_attempt_concluded() override {}
  [[nodiscard]] bool has_stopped() const final { return has_stopped_; }

  // A message if the answers were out of step with the questions.
  [[nodiscard]] virtual std::optional<std::string> complaint() const { return std::nullopt; }

 protected:
  explicit LineOperator(std::string name) : name_(std::move(name)) {}

  virtual void pose(const Job& job, ManxCheck kind, const std::string& question, const Attempt& so_far) = 0;

  // Nothing if there are no more.
  virtual std::optional<Answer> next_answer(ManxCheck kind) = 0;

  // The answer does not fit the question. Gives a reason if the test is to end for it.
  virtual std::optional<std::string> refuse(const Answer& answer, std::string_view wanted) = 0;

 private:
  std::string name_;
  bool has_stopped_ = false;
};

// Reads standard input.
std::unique_ptr<LineOperator> make_terminal_operator();

// Throws InputError.
std::unique_ptr<LineOperator> make_file_operator(const std::string& path);

// To the person at the terminal.
void say(std::string_view text);

}  // namespace manx
