#include "cli/file_kinds.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <fstream>

#include "report/trace_tables.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace manx {
namespace {

struct KindFacts {
  FileKind kind;
  std::string_view description;
  std::string_view options;     // that write it
  std::string_view extensions;  // that settle a doubt
};

constexpr KindFacts all_kinds[] = {{FileKind::unknown, "a file of another kind", "", ""},
                                   {FileKind::source, "a source file", "", ""},
                                   {FileKind::program, "a program", "", ""},
                                   {FileKind::database, "a database", " --history ", " .db "},
                                   {FileKind::results, "a file of results", "", " .jsonl .ndjson .json "},
                                   {FileKind::figures, "another command's JSON", " --json ", " .json "},
                                   {FileKind::other_json, "JSON that Manx did not write", "", ""},
                                   {FileKind::junit, "a JUnit report", " --junit --junit-gitlab ", " .xml "},
                                   {FileKind::testlink, "a file for TestLink", " --testlink ", " .xml "},
                                   {FileKind::xmi, "a model in XMI", " --xmi ", " .xmi "},
                                   {FileKind::svg, "a drawing", " --uml ", " .svg "},
                                   {FileKind::other_xml, "XML of another kind", "", ""},
                                   {FileKind::page, "a page", " --html --plan ", " .html .htm "},
                                   {FileKind::tap, "a TAP report", " --tap ", " .tap "},
                                   {FileKind::pdf, "a PDF document", " --pdf ", " .pdf "},
                                   {FileKind::workbook, "a workbook", " --xlsx ", " .xlsx "},
                                   {FileKind::document, "a text document", " --odt ", " .odt "},
                                   {FileKind::test_list, "a test list", " --write-list ", ""},
                                   {FileKind::trace, "a trace of requirements", " --csv ", ""},
                                   {FileKind::log, "a log", " --log ", " .log .txt "}};

const KindFacts& facts_of(FileKind kind) { return *std::ranges::find(all_kinds, kind, &KindFacts::kind); }

FileKind kind_of_markup(std::string_view head) {
  const std::string text = lower_case(head);
  if (contains(text, "<!doctype svg")) return FileKind::svg;
  if (contains(text, "<!doctype html")) return FileKind::page;
  size_t at = 0;
  while (at != npos && (text[at + 1] == '?' || text[at + 1] == '!')) at = text.find('<', at + 1);
  const std::string_view root = at == npos ? "" : std::string_view(text).substr(at + 1);
  if (root.starts_with(R"(testsuite name="stories")") || root.starts_with("results"))
    return FileKind::testlink;
  if (root.starts_with("testsuite")) return FileKind::junit;
  if (root.starts_with("xmi") || root.starts_with("uml:")) return FileKind::xmi;
  if (root.starts_with("svg")) return FileKind::svg;
  return root.starts_with("html") ? FileKind::page : FileKind::other_xml;
}

// scenario "TITLE"  # KEY-0123456789ab
bool begins_with_story_case(std::string_view head) {
  const std::string_view line = head.substr(0, head.find('\n'));
  const size_t dash = line.find_last_not_of("0123456789abcdef");
  return line.starts_with("scenario \"") && contains(line, "\"  # ") && dash + 13 == line.size() &&
         line[dash] == '-';
}

FileKind kind_of_text(std::string_view head) {
  if (head.starts_with('<')) return kind_of_markup(head);
  if (head.starts_with(R"({"event":)")) return FileKind::results;
  if (head.starts_with('{') && trim(head.substr(1)).starts_with(R"("format":)")) return FileKind::figures;
  if (head.starts_with('{') || head.starts_with('[')) return FileKind::other_json;
  if (head.starts_with(start_of_trace_csv)) return FileKind::trace;
  if (head.starts_with("TAP version")) return FileKind::tap;
  if (head.starts_with("# Made by `manx ") || begins_with_story_case(head)) return FileKind::test_list;
  // 2027-01-31T09:30:00
  return head.size() > 19 && head[4] == '-' && head[10] == 'T' && head[13] == ':' ? FileKind::log
                                                                                  : FileKind::unknown;
}

}  // namespace

bool is_plain_file(const std::string& path) {
  std::error_code missing;
  return std::filesystem::is_regular_file(path, missing) && !path.starts_with("/dev/std") &&
         !path.starts_with("/dev/fd/") && !path.starts_with("/proc/");
}

FileKind kind_written_by(std::string_view option) {
  for (const KindFacts& facts : all_kinds) {
    if (contains(facts.options, fmt::format(" {} ", option))) return facts.kind;
  }
  return FileKind::source;
}

FileKind kind_of_file(const std::string& path) {
  if (!is_plain_file(path)) return FileKind::unknown;
  std::string head(1024, '\0');
  std::ifstream file(path, std::ios::binary);
  head.resize(static_cast<size_t>(file.read(head.data(), std::ssize(head)).gcount()));
  if (head.starts_with("\177ELF")) return FileKind::program;
  if (head.starts_with("SQLite format")) return FileKind::database;
  if (head.starts_with("%PDF")) return FileKind::pdf;
  if (head.starts_with("PK") && contains(head, "opendocument.text")) return FileKind::document;
  if (head.starts_with("PK") && contains(head, "xl/")) return FileKind::workbook;
  return kind_of_text(trim(head));
}

void refuse_other_kind(const std::string& path, FileKind kind, std::string_view writer) {
  std::error_code missing;
  if (!is_plain_file(path) || std::filesystem::is_empty(path, missing)) return;
  const FileKind found = kind_of_file(path);
  const std::string extension = ' ' + lower_case(std::filesystem::path(path).extension().native()) + ' ';
  // A command that writes sources looks for its own mark in them.
  if (found == FileKind::unknown && kind == FileKind::source) return;
  if (found == kind || (found == FileKind::unknown && contains(facts_of(kind).extensions, extension))) return;
  throw InputError({path}, fmt::format("{} would overwrite {}", writer, facts_of(found).description),
                   "name the file to write, or remove this one first");
}

}  // namespace manx
