#include "cli/failed_reports.hpp"

#include <algorithm>
#include <chrono>
#include <filesystem>
#include <memory>

#include "report/html.hpp"
#include "report/json_lines.hpp"
#include "report/junit.hpp"
#include "report/tap.hpp"
#include "support/text.hpp"
#include "support/typed_text.hpp"
#include "system/notices.hpp"

namespace manx {

void replace_report(const std::string& path, const std::vector<std::string>& inputs,
                    const std::function<void()>& write) {
  std::error_code missing;
  if (path.empty() || (std::filesystem::exists(path, missing) && !is_plain_file(path))) return;
  for (const std::string& input : inputs) {
    if (std::filesystem::equivalent(path, input, missing)) return;
  }
  try {
    write();
  } catch (const Error&) {
    // The disk may be full, or the folder read-only. An empty file is still no pass.
    if (!is_plain_file(path)) return;
    std::filesystem::resize_file(path, 0, missing);
    if (missing) warn({path}, "the file cannot be replaced, so it is still that of an earlier run");
  }
}

void write_failed_reports(const ReportOptions& reports, const std::vector<std::string>& inputs,
                          const std::string& error, ExitCode code) {
  const auto write = [&](const std::string& path, const std::function<std::unique_ptr<Listener>()>& open) {
    replace_report(path, inputs, [&] {
      const std::unique_ptr<Listener> report = open();
      report->on_start({.time = std::chrono::system_clock::now()});
      report->on_problem({std::nullopt, error});
      report->on_finish({.exit_code = code});
    });
  };
  using Form = JunitReport::Form;
  write(reports.junit, [&] { return std::make_unique<JunitReport>(reports.junit, Form::jenkins); });
  write(reports.junit_gitlab,
        [&] { return std::make_unique<JunitReport>(reports.junit_gitlab, Form::gitlab); });
  write(reports.tap, [&] { return std::make_unique<TapReport>(reports.tap); });
  write(reports.html, [&] { return std::make_unique<HtmlReport>(reports.html); });
  write(reports.json, [&] { return make_json_lines_report(reports.json, reports.merged_from); });
}

void fail_reports_named_in(const std::vector<std::string>& words,
                           const std::function<bool(std::string_view)>& known, const std::string& error,
                           ExitCode code) {
  const auto count_kind = [&](FileKind kind) { return std::ranges::count(words, kind, kind_of_file); };
  for (size_t index = 0; index < words.size(); ++index) {
    const auto word_at = [&](size_t at) { return at < words.size() ? words[at] : ""; };
    const size_t equals = words[index].find('=');
    const std::string option = lower_case(words[index].substr(0, equals));
    if (!option.starts_with('-') || known(words[index].substr(0, equals))) continue;
    const std::string path = equals == npos ? word_at(index + 1) : words[index].substr(equals + 1);
    const FileKind kind = kind_of_file(path);
    // As in `--junit *.xml`, where the name was forgotten.
    if (equals == npos && kind == kind_of_file(word_at(index + 2))) continue;
    const auto means = [&](std::string_view name) {
      return option.starts_with(name) || is_slip_for(option, name);
    };
    ReportOptions reports;
    if (kind == FileKind::junit && means("--junit")) reports.junit = path;
    if (kind == FileKind::tap && means("--tap")) reports.tap = path;
    if (kind == FileKind::page && means("--html")) reports.html = path;
    // Other commands read results, so these go only if an image was to run.
    if (kind == FileKind::results && means("--json") &&
        (words[0] == "test" || words[0] == "run" || count_kind(FileKind::program) != 0) &&
        count_kind(kind) == (equals == npos ? 1 : 0))
      reports.json = path;
    write_failed_reports(reports, {}, error, code);
  }
}

void withdraw_reports(const ReportOptions& reports, const std::vector<std::string>& inputs) {
  ReportOptions older = reports;
  for (std::string* path : {&older.junit, &older.junit_gitlab, &older.tap, &older.html, &older.json}) {
    if (!is_plain_file(*path)) path->clear();
  }
  write_failed_reports(older, inputs,
                       diagnostic({}, "error", "the run has not ended: it is under way, or was killed", ""),
                       exit_rig);
}

}  // namespace manx
