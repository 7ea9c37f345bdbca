#include "cli/tool_reports.hpp"

#include <algorithm>
#include <filesystem>
#include <nlohmann/json.hpp>
#include <string_view>

#include "cli/failed_reports.hpp"
#include "cli/file_kinds.hpp"
#include "history/recorder.hpp"
#include "support/text.hpp"
#include "support/typed_text.hpp"
#include "system/output_file.hpp"
#include "system/text_file.hpp"

namespace manx {
namespace {

// Also with a typo in either word.
bool is_tool_run(const std::vector<std::string>& words, std::string_view tool) {
  return words.size() > 1 && is_slip_for(words[0], tool) && is_slip_for(words[1], "run");
}

// Empty if the option is not given, or if its value is the first of several files of one kind, as in
// `--json *.json`.
std::string output_path(const std::vector<std::string>& words, const std::string& option) {
  const std::string joined = option.starts_with("--") ? option + '=' : option;
  for (size_t index = 0; index < words.size(); ++index) {
    if (words[index] != option) {
      if (words[index].starts_with(joined)) return words[index].substr(joined.size());
    } else if (index + 1 < words.size()) {
      const FileKind kind = kind_of_file(words[index + 1]);
      const bool has_twin =
          kind != FileKind::unknown && index + 2 < words.size() && kind == kind_of_file(words[index + 2]);
      return has_twin ? "" : words[index + 1];
    }
  }
  return "";
}

bool is_page_of_manx(const std::string& path) try {
  return kind_of_file(path) == FileKind::page && contains(read_file(path), "<title>Manx");
} catch (const InputError&) {
  return false;
}

void fail_farm_reports(const std::vector<std::string>& words, const std::string& error, ExitCode code) {
  std::string folder = output_path(words, "--out");
  if (folder.empty()) folder = output_path(words, "-o");
  if (folder.empty()) folder = default_farm_folder;
  std::error_code missing;
  if (!std::filesystem::exists(folder + "/history.db", missing)) return;
  history::record_refusal(folder + "/history.db", {}, true, {}, error, code);
  ReportOptions reports;
  if (kind_of_file(folder + "/junit.xml") == FileKind::junit) reports.junit = folder + "/junit.xml";
  write_failed_reports(reports, {}, error, code);
  // All but the pages of a numbered run show the latest verdicts.
  std::vector<std::string> pages{folder + "/index.html", folder + "/trends.html"};
  for (const auto& entry : std::filesystem::directory_iterator(folder + "/tests", missing)) {
    if (entry.path().extension() == ".html") pages.push_back(entry.path());
  }
  for (const std::string& page : pages) {
    if (is_page_of_manx(page)) write_failed_reports({.html = page}, {}, error, code);
  }
}

}  // namespace

bool asks_for_report(const std::vector<std::string>& words) {
  return is_tool_run(words, "farm") || std::ranges::any_of(words, [](const std::string& word) {
           return contains(" --junit --junit-gitlab --tap --html --json --plan --testlink ",
                           ' ' + word.substr(0, word.find('=')) + ' ');
         });
}

void fail_tool_reports(const std::vector<std::string>& words, const std::string& error, ExitCode code) {
  if (is_tool_run(words, "farm")) fail_farm_reports(words, error, code);
  const auto replace = [](const std::string& path, const std::string& text) {
    replace_report(path, {}, [&] { write_whole_file(path, text); });
  };
  const std::string json = output_path(words, "--json");
  if (kind_of_file(json) == FileKind::figures) {
    const nlohmann::ordered_json failure{{"format", 1}, {"error", printable(error)}};
    replace(json, failure.dump(2) + '\n');
  }
  // Other tools read results, and must not lose them.
  if (kind_of_file(json) == FileKind::results && is_tool_run(words, "story"))
    write_failed_reports({.json = json}, {}, error, code);
  const char* page_option = !words.empty() && words[0] == "mutate" ? "--html" : "--plan";
  if (const std::string plan = output_path(words, page_option); is_page_of_manx(plan))
    write_failed_reports({.html = plan}, {}, error, code);
  // TestLink's format has no place for an error. `story cases` writes a suite, which holds no verdict.
  const std::string testlink = output_path(words, "--testlink");
  if (kind_of_file(testlink) == FileKind::testlink && std::ranges::count(words, "cases") == 0)
    replace(testlink, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<results />\n");
}

}  // namespace manx
