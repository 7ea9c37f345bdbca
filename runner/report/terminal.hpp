// terminal.hpp: the report for a person: failures as they happen, a progress line, and a summary.
#pragma once
#include "report/disagreements.hpp"
#include "report/repeats.hpp"
#include "report/rerun.hpp"
#include "support/duration.hpp"
#include "system/console.hpp"

namespace manx {

class TerminalReport : public Listener {
 public:
  struct Style {
    bool verbose = false;  // every test gets a line, and its output is shown
    bool wants_progress = true;
    std::optional<bool> colour;  // if the user chose
  };

  TerminalReport(Console console, Style style, Rerun rerun);

  void on_start(const RunStart& start) override;
  void on_result(const Result& result) override;
  void on_problem(const Problem& problem) override;
  void on_waiting(std::string_view test) override;
  void on_finish(const Summary& summary) override;

 private:
  enum class Colour { red = 31, green = 32, yellow = 33 };

  [[nodiscard]] std::string paint(std::string_view text, Colour colour) const;
  [[nodiscard]] std::string label(const Result& result) const;
  [[nodiscard]] std::string verdict_line(const Result& result) const;
  [[nodiscard]] std::string details(const Result& result) const;
  void print_disagreements();

  Console console_;
  Style style_;
  bool has_colour_;
  Rerun rerun_;
  Disagreements disagreements_;
  RunStart start_;
  std::vector<std::string> labels_;
  std::vector<Summary> by_image_;
  Repeats repeats_;
  size_t planned_ = 0;
  size_t finished_ = 0;
  size_t failed_ = 0;
};

}  // namespace manx
