// unity_lines.hpp: Unity's result lines and closing counts, for the scripts that parse them.
#pragma once
#include "report/result_text.hpp"
#include "system/console.hpp"

namespace manx {

class UnityLinesReport : public Listener {
 public:
  explicit UnityLinesReport(Console console) : console_(std::move(console)) {}

  void on_start(const RunStart& start) override;
  void on_result(const Result& result) override;
  void on_problem(const Problem& problem) override { console_.complain(problem_text(problem, images_)); }
  void on_waiting(std::string_view /*test*/) override { console_.flush(); }
  void on_finish(const Summary& summary) override;

 private:
  Console console_;
  std::vector<ImageInfo> images_;
  bool has_several_boards_ = false;
};

}  // namespace manx
