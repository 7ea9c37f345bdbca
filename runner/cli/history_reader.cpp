#include "cli/history_reader.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "history/format.hpp"
#include "history/questions.hpp"
#include "history/recorder.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace manx {
namespace {

constexpr unsigned days = 30;
constexpr size_t max_lines_of_course = 8;

// Newest first. Runs in a row with one verdict share a line.
std::string course_text(history::Questions& questions, const std::vector<history::Outcome>& course) {
  std::string text;
  auto newest = course.rbegin();
  for (size_t lines = 0; newest != course.rend() && lines < max_lines_of_course; ++lines) {
    const auto end = std::find_if(
        newest, course.rend(), [&](history::Outcome outcome) { return outcome.verdict != newest->verdict; });
    text += fmt::format("{} in {} from {}\n", name_of(newest->verdict),
                        count_of(static_cast<size_t>(end - newest), "run"),
                        questions.run((end - 1)->run).description());
    newest = end;
  }
  return newest == course.rend() ? text : text + "and earlier runs, which 'manx history' gives\n";
}

PageHistory::Test history_of(history::Questions& questions, const history::Subject& subject,
                             history::Span span) {
  PageHistory::Test test;
  if (const std::optional<history::Breakage> breakage = questions.breakage(subject, span.last)) {
    test.since =
        breakage->since.id == span.last ? "new in this run" : "since " + breakage->since.description();
    test.course = fmt::format("It {}.\n", breakage->description());
  }
  if (const std::string signs = questions.flakiness(subject, span); !signs.empty())
    test.course += fmt::format("Signs of flakiness: {}.\n", signs);
  test.course += course_text(questions, questions.course(subject, span));
  return test;
}

PageHistory read(history::Database& database, const RunStart& start) {
  // It sees one state of a file to which other runs may be adding.
  database.execute("BEGIN");
  history::Questions questions(database);
  const std::vector<history::Run> latest = questions.latest_runs(1);
  if (latest.empty()) return {};
  const history::Span span = questions.days_before(latest[0], days);
  std::map<std::pair<std::string, std::string>, size_t> images;
  for (size_t index = 0; index < start.images.size(); ++index)
    images[{start.images[index].board, history::stored_path(start.images[index].path)}] = index;
  PageHistory page{
      fmt::format("A test that went wrong in the last {} days has its history, up to run {} of {}.", days,
                  span.last, printable(database.path()))};
  for (const history::Subject& subject : questions.troubled(span)) {
    const auto image = images.find({subject.platform, subject.path});
    if (image != images.end() && subject.build.empty())
      page.tests[{image->second, subject.test}] = history_of(questions, subject, span);
  }
  return page;
}

}  // namespace

PageHistory read_page_history(const std::string& path, const RunStart& start) {
  if (path.empty()) return {};
  // The results must reach the page, whatever has become of the history.
  try {
    return read(*history::open_history(path, history::Database::Access::read), start);
  } catch (const Error& error) {
    return {"The history could not be read: " + cause_of(error)};
  }
}

}  // namespace manx
