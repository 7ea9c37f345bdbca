// html.hpp: one page that needs no other file. All of it can be read without scripts, which only filter.
#pragma once
#include <deque>

#include "events/events.hpp"
#include "report/page_history.hpp"
#include "system/output_file.hpp"

namespace manx {

class HtmlReport : public Listener {
 public:
  explicit HtmlReport(std::string path, HistoryReader read_history = nullptr)
      : file_(std::move(path)), read_history_(std::move(read_history)) {}

  void on_start(const RunStart& start) override { start_ = start; }
  void on_result(const Result& result) override { results_.push_back(result); }
  void on_problem(const Problem& problem) override { problems_.push_back(problem); }
  void on_finish(const Summary& summary) override;

 private:
  WholeFile file_;
  HistoryReader read_history_;
  RunStart start_;
  std::deque<Result> results_;
  std::vector<Problem> problems_;
};

}  // namespace manx
