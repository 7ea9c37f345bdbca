// trace_page.hpp: the HTML report, with the tests arranged under their requirements.
#pragma once
#include <string>
#include <utility>
#include <vector>

#include "report/page_history.hpp"
#include "report/trace.hpp"
#include "system/output_file.hpp"

namespace manx {

class TracePage : public Listener {
 public:
  TracePage(std::string path, const Trace& trace, HistoryReader read_history)
      : file_(std::move(path)), trace_(trace), read_history_(std::move(read_history)) {}

  void on_start(const RunStart& start) override { start_ = start; }
  void on_result(const Result& /*result*/) override {}
  void on_problem(const Problem& problem) override;
  void on_finish(const Summary& summary) override;

 private:
  WholeFile file_;
  const Trace& trace_;
  HistoryReader read_history_;
  RunStart start_;
  std::vector<Problem> problems_;
};

}  // namespace manx
