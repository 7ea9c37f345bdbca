// terminal_operator.cpp: asks a person, on standard output and input.
#include <fmt/format.h>

#include <algorithm>
#include <memory>
#include <utility>
#include "manual/line_editor.hpp"
#include "manual/operators.hpp"
#include "support/text.hpp"
#include "system/descriptor.hpp"
#include "system/interruption.hpp"
#include "system/output_file.hpp"
#include "system/processes.hpp"

namespace manx {
namespace {

constexpr size_t max_line_bytes = 4096;

std::string user_name() {
  for (const char* variable : {"MANX_OPERATOR", "SUDO_USER", "USER", "LOGNAME"}) {
    if (const char* name = getenv(variable); name != nullptr && *name != 0) return printable(name);
  }
  return fmt::format("user {}", user_id());
}

std::optional<std::string> read_line() {
  std::string line;
  for (int byte = 0; (byte = read_input_byte()) != '\n';) {
    if (byte < 0) return line.empty() || was_interrupted() ? std::nullopt : std::optional(line);
    if (line.size() < max_line_bytes) line += static_cast<char>(byte);
  }
  return line;
}

class TerminalOperator : public LineOperator {
 public:
  TerminalOperator() : LineOperator(user_name()) {}

 private:
  void pose(const Job& job, ManxCheck /*kind*/, const std::string& question, const Attempt& so_far) override {
    if (!std::exchange(has_explained_, true)) {
      say("At any question: s skips the test, r repeats it, q stops the run. A remark may follow an "
          "answer.\n");
    }
    if (so_far.dialogue.empty()) {
      say(fmt::format("\n{}\n", job.name()));
      output_shown_ = 0;
    }
    const std::string output = so_far.output.text();
    say(indent(
        std::string_view(output).substr(std::min(std::exchange(output_shown_, output.size()), output.size())),
        "    | "));
    question_ = question;
  }

  std::optional<Answer> next_answer(ManxCheck kind) override {
    say(fmt::format("  {} [{}] ", question_,
                    kind == MANX_IS_CONFIRM      ? "y/n"
                    : kind == MANX_IS_ASK_NUMBER ? "number"
                                                 : "Enter"));
    const std::optional<std::string> line = read_line();
    if (!line || !is_terminal(stdin_fd)) say(printable(line.value_or("")) + '\n');
    return line ? std::optional(parse_answer(*line)) : std::nullopt;
  }

  // A pipe cannot correct itself, and its next line is meant for another question.
  std::optional<std::string> refuse(const Answer& answer, std::string_view wanted) override {
    say(fmt::format("  Answer with {}.\n", wanted));
    if (is_terminal(stdin_fd) || answer.kind == Answer::Kind::nothing) return std::nullopt;
    return fmt::format("the answer '{}' is not {}", abridge(answer.word), wanted);
  }

  bool has_explained_ = false;
  std::string question_;
  size_t output_shown_ = 0;
};

}  // namespace

void say(std::string_view text) { write_all(stdout_fd, text); }

std::unique_ptr<LineOperator> make_terminal_operator() { return std::make_unique<TerminalOperator>(); }

}  // namespace manx
