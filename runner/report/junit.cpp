#include "report/junit.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "report/result_text.hpp"
#include "support/ci_log.hpp"
#include "support/text.hpp"
#include "verdict/verdict.hpp"

namespace manx {
namespace {

// No text can spell it, since "<" is escaped there.
constexpr std::string_view place_of_cases = "    <!--cases-->\n";

struct Appender : pugi::xml_writer {
  explicit Appender(std::string& output) : text(output) {}
  void write(const void* data, size_t size) override { text.append(static_cast<const char*>(data), size); }

  std::string& text;
};

// The schema allows three decimals at most.
std::string time_text(double seconds) { return seconds < 0.0005 ? "0.000" : fmt::format("{:.3f}", seconds); }

// Readers take a case with no child for a pass, so every other verdict has one. A flaky test fails the
// run, and so it is a failure here too.
const char* element_for(Verdict verdict) {
  if (verdict == Verdict::skip) return "skipped";
  return verdict == Verdict::fail || verdict == Verdict::flaky ? "failure" : "error";
}

void set_counts(pugi::xml_node node, const Summary& summary) {
  const size_t failures = summary.count(Verdict::fail) + summary.count(Verdict::flaky);
  node.append_attribute("tests") = count_results(summary);
  node.append_attribute("failures") = failures;
  node.append_attribute("errors") = count_wrong(summary) - failures;
  node.append_attribute("time") = time_text(summary.seconds).c_str();
}

void add_properties(pugi::xml_node suite, const RunStart& start, const ImageInfo& image) {
  auto properties = start.properties;
  properties.emplace_back("board", image.board);
  if (start.seed) properties.emplace_back("seed", std::to_string(*start.seed));
  if (!start.manx_version.empty()) properties.emplace_back("manx_version", start.manx_version);
  for (const auto& [name, part] : provenance_parts) {
    if (!(image.provenance.*part).empty()) properties.emplace_back(name, image.provenance.*part);
  }
  pugi::xml_node list = suite.append_child("properties");
  for (const auto& [key, value] : properties) {
    pugi::xml_node property = list.append_child("property");
    property.append_attribute("name") = key.c_str();
    property.append_attribute("value") = value.c_str();
  }
}

bool has_output(const Result& result) {
  return !result.output.empty() || !result.dialogue.empty() || !result.measurements.empty() ||
         !result.expected_faults.empty() || !result.tags.empty();
}

bool needs_escapes(std::string_view text) {
  return std::ranges::any_of(text, [](unsigned char c) {
    return c <= '>' && (c < ' ' || c == '"' || c == '&' || c == '<' || c == '>');
  });
}

void add_details(pugi::xml_node test, const Result& result) {
  if (result.verdict != Verdict::pass) {
    pugi::xml_node detail = test.append_child(element_for(result.verdict));
    detail.append_attribute("message") = headline(result).c_str();
    if (result.verdict != Verdict::skip)
      detail.append_attribute("type") = std::string(name_of(result.verdict)).c_str();
    detail.text() = (result.verdict == Verdict::skip ? result.reason : failure_text(result)).c_str();
  }
  // Jenkins's schema allows a case no properties, so its tags lead its output.
  if (has_output(result))
    test.append_child("system-out").text() =
        (indent(tags_text(result), "tags: ") + expected_faults_text(result) + dialogue_text(result) +
         measurements_text(result) + result.output)
            .c_str();
}

}  // namespace

JunitReport::JunitReport(std::string path, Form form) : file_(std::move(path)), form_(form) {
  pugi::xml_node test = case_.append_child("testcase");
  for (const char* name : {"classname", "name", "time"}) test.append_attribute(name);
  if (form_ == Form::gitlab) {
    for (const char* name : {"file", "line"}) test.append_attribute(name);
  }
}

void JunitReport::on_start(const RunStart& start) {
  pugi::xml_node declaration = document_.append_child(pugi::node_declaration);
  declaration.append_attribute("version") = "1.0";
  declaration.append_attribute("encoding") = "UTF-8";
  pugi::xml_node root = document_.append_child("testsuites");
  // Stored results may be cut short before they name an image, and that too must be told.
  std::vector<ImageInfo> images = start.images;
  if (images.empty()) images.push_back({"manx", "none"});
  const std::vector<std::string> labels = image_labels(images);
  std::string timestamp = utc_text(start.time);
  timestamp.pop_back();  // readers expect no zone
  for (size_t index = 0; index < labels.size(); ++index) {
    ImageSuite& suite = suites_.emplace_back();
    suite.node = root.append_child("testsuite");
    suite.class_prefix = labels[index] + '.';
    suite.prefix_needs_escapes = needs_escapes(suite.class_prefix);
    suite.times_seen.reserve(images[index].planned);
    suite.node.append_attribute("name") = images[index].path.c_str();
    suite.node.append_attribute("timestamp") = timestamp.c_str();
    add_properties(suite.node, start, images[index]);
    suite.node.append_child(pugi::node_comment).set_value("cases");
  }
}

void JunitReport::fill_case(const Result& result, const ImageSuite& suite, unsigned time) {
  pugi::xml_attribute next = case_.first_child().first_attribute();
  const auto set_next = [&](std::string_view value) {
    next.set_value(value.data(), value.size());
    next = next.next_attribute();
  };
  set_next(text_.assign(suite.class_prefix).append(result.suite.empty() ? "image" : result.suite));
  // GitLab keeps only the first of two cases with one name.
  set_next(time == 1 ? result.test : text_ = fmt::format("{} #{}", result.test, time));
  set_next(time_text(result.seconds));
  if (form_ == Form::jenkins) return;
  const Failure* failure = main_failure(result);
  set_next(repository_path(failure != nullptr ? failure->file : result.file));
  set_next(std::to_string(failure != nullptr ? failure->line : result.line));
}

void JunitReport::on_result(const Result& result) {
  ImageSuite& suite = suites_[result.image];
  ++suite.summary.counts[static_cast<size_t>(result.verdict)];
  suite.summary.seconds += result.seconds;

  if (suite.cases.back().size() >= write_size) suite.cases.emplace_back().reserve(write_size + 1024);
  const unsigned time = ++suite.times_seen[result.test];
  // Most cases are a plain pass, and printing a node would take longer than such a test does.
  if (result.verdict == Verdict::pass && time == 1 && form_ == Form::jenkins && !has_output(result) &&
      !result.suite.empty() && !suite.prefix_needs_escapes && !needs_escapes(result.suite) &&
      !needs_escapes(result.test)) {
    suite.cases.back()
        .append("    <testcase classname=\"")
        .append(suite.class_prefix)
        .append(result.suite)
        .append("\" name=\"")
        .append(result.test)
        .append("\" time=\"")
        .append(time_text(result.seconds))
        .append("\" />\n");
    return;
  }
  pugi::xml_node test = case_.first_child();
  fill_case(result, suite, time);
  add_details(test, result);
  Appender appender(suite.cases.back());
  test.print(appender, "  ", pugi::format_indent, pugi::encoding_utf8, 2);
  test.remove_children();
}

void JunitReport::on_problem(const Problem& problem) {
  suites_[problem.image.value_or(0)].problems += problem.message + '\n';
}

void JunitReport::write_document() {
  std::string frame;
  Appender appender(frame);
  document_.save(appender, "  ");
  defuse_commands(frame, Escape::xml);
  std::string_view rest = frame;
  for (ImageSuite& suite : suites_) {
    const size_t place = rest.find(place_of_cases);
    file_.write(rest.substr(0, place));
    rest.remove_prefix(place + place_of_cases.size());
    for (std::string& piece : suite.cases) {
      defuse_commands(piece, Escape::xml);
      file_.write(piece);
    }
  }
  file_.write(rest);
  file_.commit();
}

void JunitReport::on_finish(const Summary& summary) {
  Summary total = summary;
  // A server that sees only the cases must not show an unfinished run as green.
  const bool shows_why =
      count_wrong(summary) != 0 || (summary.exit_code == exit_nothing_ran && count_results(summary) != 0);
  if (summary.exit_code != exit_passed && !shows_why) {
    Result result{.test = "(run)"};
    mark_error(result, std::string(shortfall(summary)) + '\n');
    for (const ImageSuite& suite : suites_) result.reason += suite.problems;
    on_result(result);
    ++total.counts[static_cast<size_t>(Verdict::error)];
  }
  for (ImageSuite& suite : suites_) {
    set_counts(suite.node, suite.summary);
    suite.node.append_attribute("skipped") = suite.summary.count(Verdict::skip);
    if (!suite.problems.empty()) suite.node.append_child("system-err").text() = suite.problems.c_str();
  }
  set_counts(document_.document_element(), total);
  write_document();
}

}  // namespace manx
