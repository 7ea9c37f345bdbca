// json_lines.hpp: the event stream as JSON Lines, flushed as the run goes. docs/reports.md has the format.
#pragma once
#include "events/events.hpp"
#include "support/output_file.hpp"

namespace manx {

constexpr int json_format_version = 1;

class JsonLinesReport : public Listener {
 public:
  explicit JsonLinesReport(std::string path) : file_(std::move(path)) {}

  void on_start(const RunStart& start) override;
  void on_result(const Result& result) override;
  void on_problem(const Problem& problem) override;
  void on_waiting(std::string_view test) override;
  void on_finish(const Summary& summary) override;

 private:
  LineFile file_;
  std::vector<ImageInfo> images_;
  std::string unwritten_;
};

}  // namespace manx
