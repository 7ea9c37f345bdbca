#include "report/junit.hpp"

#include <fmt/chrono.h>

#include "report/result_text.hpp"

namespace manx {
namespace {

struct Writer : pugi::xml_writer {
  explicit Writer(WholeFile& output) : file(output) {}
  void write(const void* data, size_t size) override {
    gathered.append(static_cast<const char*>(data), size);
    if (gathered.size() >= 65536) flush();
  }
  void flush() {
    file.write(gathered);
    gathered.clear();
  }

  WholeFile& file;
  std::string gathered;
};

// The schema allows three decimals at most.
std::string time_text(double seconds) {
  const auto milliseconds = static_cast<uint64_t>(std::llround(seconds * 1000));
  return milliseconds == 0 ? "0.000" : fmt::format("{}.{:03}", milliseconds / 1000, milliseconds % 1000);
}

// Readers take a case with no child for a pass, so every other verdict has one. A flaky test fails the
// run, and so it is a failure here too.
const char* element_for(Verdict verdict) {
  if (verdict == Verdict::skip) return "skipped";
  return verdict == Verdict::fail || verdict == Verdict::flaky ? "failure" : "error";
}

void set_counts(pugi::xml_node node, const Summary& summary) {
  size_t tests = 0;
  for (const size_t count : summary.counts) tests += count;
  const size_t failures = summary.count(Verdict::fail) + summary.count(Verdict::flaky);
  node.append_attribute("tests") = tests;
  node.append_attribute("failures") = failures;
  node.append_attribute("errors") =
      tests - failures - summary.count(Verdict::pass) - summary.count(Verdict::skip);
  node.append_attribute("time") = time_text(summary.seconds).c_str();
}

}  // namespace

void JunitReport::on_start(const RunStart& start) {
  pugi::xml_node declaration = document_.append_child(pugi::node_declaration);
  declaration.append_attribute("version") = "1.0";
  declaration.append_attribute("encoding") = "UTF-8";
  pugi::xml_node root = document_.append_child("testsuites");
  const std::vector<std::string> labels = image_labels(start.images);
  for (size_t index = 0; index < labels.size(); ++index) {
    const ImageInfo& image = start.images[index];
    ImageSuite& suite = suites_.emplace_back();
    suite.node = root.append_child("testsuite");
    suite.class_prefix = labels[index] + '.';
    suite.times_seen.reserve(image.planned);
    suite.node.append_attribute("name") = image.path.c_str();
    suite.node.append_attribute("timestamp") = fmt::format("{:%FT%T}", fmt::gmtime(start.time)).c_str();

    auto properties = start.properties;
    properties.emplace_back("board", image.board);
    if (start.seed) properties.emplace_back("seed", std::to_string(*start.seed));
    pugi::xml_node list = suite.node.append_child("properties");
    for (const auto& [key, value] : properties) {
      pugi::xml_node property = list.append_child("property");
      property.append_attribute("name") = key.c_str();
      property.append_attribute("value") = value.c_str();
    }
  }
}

void JunitReport::on_result(const Result& result) {
  ImageSuite& suite = suites_[result.image];
  ++suite.summary.counts[static_cast<size_t>(result.verdict)];
  suite.summary.seconds += result.seconds;

  pugi::xml_node test = suite.node.append_child("testcase");
  text_.assign(suite.class_prefix).append(result.suite.empty() ? "image" : result.suite);
  test.append_attribute("classname") = text_.c_str();
  text_ = result.test;
  // GitLab keeps only the first of two cases with one name.
  if (const unsigned time = ++suite.times_seen[result.test]; time > 1) text_ += fmt::format(" #{}", time);
  test.append_attribute("name") = text_.c_str();
  test.append_attribute("time") = time_text(result.seconds).c_str();

  if (result.verdict != Verdict::pass) {
    pugi::xml_node detail = test.append_child(element_for(result.verdict));
    detail.append_attribute("message") = headline(result).c_str();
    if (result.verdict != Verdict::skip)
      detail.append_attribute("type") = std::string(name_of(result.verdict)).c_str();
    detail.text() = (result.verdict == Verdict::skip ? result.reason : failure_text(result)).c_str();
  }
  if (!result.output.empty()) test.append_child("system-out").text() = result.output.c_str();
}

void JunitReport::on_problem(const Problem& problem) {
  if (problem.image) suites_[*problem.image].problems += problem.message + '\n';
}

void JunitReport::on_finish(const Summary& summary) {
  for (ImageSuite& suite : suites_) {
    set_counts(suite.node, suite.summary);
    suite.node.append_attribute("skipped") = suite.summary.count(Verdict::skip);
    if (!suite.problems.empty()) suite.node.append_child("system-err").text() = suite.problems.c_str();
  }
  set_counts(document_.document_element(), summary);
  Writer writer(file_);
  document_.save(writer, "  ");
  writer.flush();
  file_.commit();
}

}  // namespace manx
