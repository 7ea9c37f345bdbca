// junit.hpp: JUnit XML that Jenkins's schema accepts, with one testsuite for each image.
#pragma once
#include <pugixml.hpp>
#include <unordered_map>

#include "events/events.hpp"
#include "support/output_file.hpp"

namespace manx {

class JunitReport : public Listener {
 public:
  explicit JunitReport(std::string path) : file_(std::move(path)) {}

  void on_start(const RunStart& start) override;
  void on_result(const Result& result) override;
  void on_problem(const Problem& problem) override;
  void on_finish(const Summary& summary) override;

 private:
  struct ImageSuite {
    pugi::xml_node node;
    std::string class_prefix;
    Summary summary;
    std::string problems;
    std::unordered_map<std::string_view, unsigned> times_seen;
  };

  WholeFile file_;
  pugi::xml_document document_;
  std::vector<ImageSuite> suites_;
  std::string text_;  // reused, since pugixml wants terminated strings
};

}  // namespace manx
