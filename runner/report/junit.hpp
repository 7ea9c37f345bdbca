// junit.hpp: JUnit XML, with one testsuite for each image.
//
// A document that held every case would cost more than the tests do. So one node is filled and printed for
// each result, and the printed cases are set into the small document around them at the end.
#pragma once
#include <deque>
#include <memory_resource>
#include <pugixml.hpp>
#include <unordered_map>

#include "events/events.hpp"
#include "system/output_file.hpp"

namespace manx {

class JunitReport : public Listener {
 public:
  // GitLab wants a file on each case, and Jenkins's schema forbids it.
  enum class Form { jenkins, gitlab };

  JunitReport(std::string path, Form form);

  void on_start(const RunStart& start) override;
  void on_result(const Result& result) override;
  void on_problem(const Problem& problem) override;
  void on_finish(const Summary& summary) override;

 private:
  struct ImageSuite {
    pugi::xml_node node;
    std::string class_prefix;
    bool prefix_needs_escapes = false;
    Summary summary;
    std::string problems;
    std::vector<std::string> cases{""};  // printed, in pieces
    std::pmr::monotonic_buffer_resource memory;
    std::pmr::unordered_map<std::string_view, unsigned> times_seen{&memory};
  };

  // `time` counts the results of this name, from 1.
  void fill_case(const Result& result, const ImageSuite& suite, unsigned time);
  void write_document();

  WholeFile file_;
  Form form_;
  pugi::xml_document document_;
  pugi::xml_document case_;
  std::deque<ImageSuite> suites_;
  std::string text_;
};

}  // namespace manx
