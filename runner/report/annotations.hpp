// annotations.hpp: GitHub's workflow commands, which put each failure beside its line in a pull request.
#pragma once
#include "events/events.hpp"

namespace manx {

class AnnotationsReport : public Listener {
 public:
  explicit AnnotationsReport(int descriptor) : descriptor_(descriptor) {}

  void on_start(const RunStart& start) override;
  void on_result(const Result& result) override;
  void on_problem(const Problem& problem) override;
  void on_finish(const Summary& summary) override;

 private:
  void annotate(std::string_view file, int line, std::string_view title, std::string_view message);

  int descriptor_;
  std::vector<ImageInfo> images_;
  std::vector<std::string> labels_;
  size_t count_ = 0;
};

}  // namespace manx
