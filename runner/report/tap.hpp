// tap.hpp: the Test Anything Protocol. It declares version 13, since `prove` fails a stream that says 14.
#pragma once
#include "events/events.hpp"
#include "system/output_file.hpp"

namespace manx {

class TapReport : public Listener {
 public:
  explicit TapReport(std::string path) : file_(std::move(path)) {}

  void on_start(const RunStart& start) override;
  void on_result(const Result& result) override;
  void on_problem(const Problem& problem) override;
  void on_waiting(std::string_view test) override;
  void on_finish(const Summary& summary) override;

 private:
  void add_name(std::string_view name);
  void flush();

  WholeFile file_;
  std::vector<ImageInfo> images_;
  std::vector<std::string> labels_;
  std::string unwritten_;
  size_t count_ = 0;
  bool has_failed_ = false;
};

}  // namespace manx
