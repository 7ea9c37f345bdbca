#include "tools/story/output/testlink.hpp"

#include <fmt/chrono.h>
#include <utf8cpp/utf8.h>

#include <algorithm>
#include <map>
#include <unordered_set>

#include "support/text.hpp"
#include "tools/pages/page.hpp"
#include "tools/story/output/case_files.hpp"
#include "tools/story/output/procedure.hpp"
#include "tools/story/output/xml.hpp"

namespace manx::story {
namespace {

using Numbers = std::map<std::string_view, uint64_t>;

// Gives each id its number. Should two ids hash alike, the later takes the next that is free.
void number_all(Numbers& numbers) {
  std::unordered_set<uint64_t> taken;
  for (auto& [id, number] : numbers) {
    number = 1 + stable_hash(0, id) % 999'999'999;
    while (!taken.insert(number).second) ++number;
  }
}

void add_text(pugi::xml_node parent, const char* name, std::string_view text) {
  parent.append_child(name).text() = printable(text).c_str();
}

// TestLink shows these fields as HTML.
void add_prose(pugi::xml_node parent, const char* name, std::string_view text) {
  std::string html;
  for (const std::string_view line : split(text, "\n")) html += "<p>" + pages::escape(line).markup + "</p>";
  add_text(parent, name, html);
}

// TestLink would cut a name of over 100 characters, and could make two alike.
std::string short_name(const std::string& name, const std::string& ending) {
  if (utf8::distance(name.begin(), name.end()) <= 100) return name;
  auto end = name.begin();
  utf8::advance(end, 80, name.end());
  return std::string(name.begin(), end) + "... " + ending;
}

const char* execution_type(bool is_manual) { return is_manual ? "1" : "2"; }

void add_case(pugi::xml_node suite, const Case& test, uint64_t number, size_t order) {
  pugi::xml_node element = add_element(
      suite, "testcase", {{"name", short_name(test.title, test.id.substr(test.id.rfind('-') + 1))}});
  const Procedure procedure = procedure_for(test);
  add_text(element, "node_order", std::to_string(order));
  add_text(element, "externalid", std::to_string(number));
  add_prose(element, "summary", test.title + "\nManx case " + test.id);
  add_prose(element, "preconditions", procedure.preconditions);
  add_text(element, "execution_type", execution_type(test.is_manual()));
  add_text(element, "importance", std::to_string(static_cast<int>(test.priority) + 1));
  pugi::xml_node steps = element.append_child("steps");
  for (size_t index = 0; index < procedure.stages.size(); ++index) {
    const pugi::xml_node step = steps.append_child("step");
    add_text(step, "step_number", std::to_string(index + 1));
    add_prose(step, "actions", procedure.stages[index].actions);
    add_prose(step, "expectedresults", procedure.stages[index].checks);
    add_text(step, "execution_type", execution_type(test.is_manual()));
  }
  const std::vector<std::string_view> tags = test.tags();
  const pugi::xml_node keywords = tags.empty() ? pugi::xml_node() : element.append_child("keywords");
  for (const std::string_view tag : tags)
    add_element(keywords, "keyword", {{"name", std::string(tag.substr(1))}});
}

}  // namespace

void write_testlink_cases(const std::string& path, const Cases& chosen, const std::vector<Case>& all) {
  Numbers numbers;
  for (const Case& test : all) numbers[test.id];
  number_all(numbers);
  constexpr const char* suite_end = "  </testsuite>\n";
  const auto case_text = [&](size_t index) {
    const Source& source = *chosen[index]->source;
    pugi::xml_document parts;
    std::string text;
    if (index == 0 || &source != chosen[index - 1]->source) {
      text = fmt::format("{}  <testsuite name=\"{}\">\n", index == 0 ? "" : suite_end,
                         pages::escape(short_name(printable(source.name), "")).markup);
      add_text(parts, "node_order", std::to_string(index));
      add_prose(parts, "details", source.file);
    }
    add_case(parts, *chosen[index], numbers.at(chosen[index]->id), index);
    return text + text_of(parts, 2);
  };
  write_in_pieces(path, xml_declaration + std::string("<testsuite name=\"Stories\">\n"), chosen.size(),
                  case_text, [&] { return std::string(chosen.empty() ? "" : suite_end) + "</testsuite>\n"; });
}

std::string testlink_results(const Iteration& iteration, const std::string& prefix,
                             const std::string& doubt) {
  Numbers numbers;
  for (const StoredSource& source : iteration.sources) {
    for (const StoredCase& test : source.cases) numbers[test.id];
  }
  number_all(numbers);
  pugi::xml_document document;
  const pugi::xml_node root = document.append_child("results");
  for (const auto& [id, number] : numbers) {
    const std::vector<StoredVerdict>& latest = iteration.latest(std::string(id));
    if (latest.empty()) continue;
    const Verdict verdict = iteration.verdict(std::string(id));
    std::string notes = fmt::format("Manx case {}\n", id);
    const bool is_in_doubt = !doubt.empty() && !std::ranges::all_of(latest, &StoredVerdict::is_manual);
    if (is_in_doubt) notes += doubt + '\n';
    for (const StoredVerdict& one : latest)
      notes += fmt::format("{}: {}\n{}", one.platform, name_of(one.verdict), indent(one.note, ""));
    const pugi::xml_node element =
        add_element(root, "testcase", {{"external_id", fmt::format("{}-{}", prefix, number)}});
    // There is no <tester>, since TestLink wants a login of its own there. The notes name the operator.
    add_text(element, "timestamp", fmt::format("{:%F %T}", fmt::gmtime(latest.back().time)));
    add_text(element, "result",
             verdict == Verdict::pass && !is_in_doubt ? "p"
             : verdict == Verdict::fail               ? "f"
                                                      : "b");
    add_text(element, "execution_type", execution_type(latest.back().is_manual));
    add_text(element, "execution_duration", fmt::format("{:.2f}", latest.back().seconds / 60));
    add_text(element, "notes", trim(notes));
  }
  return xml_declaration + text_of(document);
}

}  // namespace manx::story
