// features_part.cpp: what the host reads, judges or makes for a test, and `manx debug`.
#include <fmt/format.h>

#include "part.hpp"
#include "projects.hpp"

namespace bench {
namespace {

Job features_job(const std::string& board, const std::string& row, size_t rows, Words options = {}) {
  std::string list;
  for (size_t count = 0; count < rows; ++count) list += "features." + row + '\n';
  const Path file = write_if_changed(scratch_file(fmt::format("{} {}.tests", row, rows)), list);
  options.insert(options.end(), {build_manx_source(own_file("features_tests.c"), board), "--list", file});
  return manx_passes(rows, options);
}

Job generating(size_t cases, const std::string& board) {
  return {features_job(board, "takes_anything", 1, {"--generate", std::to_string(cases)}).command,
          manx_passes(cases, {}).proofs};
}

Job sending(size_t kilobytes, const std::string& board) {
  const std::string name = fmt::format("golden{}", kilobytes);
  const Path file = write_if_changed(scratch_file(name), std::string(kilobytes * 1000, 'a'));
  return features_job(board, fmt::format("sends {} {}", name, kilobytes), 1,
                      {"--golden", file.parent_path()});
}

std::string file_of(const std::string& name, std::string text, size_t count, std::string_view line) {
  for (size_t number = 0; number < count; ++number) text += fmt::format(fmt::runtime(line), number);
  return write_if_changed(scratch_file(fmt::format("{}{}", name, count)), text);
}

Job from_table(size_t rows) {
  return manx_passes(
      rows,
      {build_manx_source(own_file("features_tests.c"), "pc"), "-t", "features.takes_anything", "--table",
       "features.takes_anything=" + file_of("table", "number;real;data\n", rows, "{0};{0},5;hex:00\n")});
}

Job limited(size_t limits) {
  return features_job("pc", "measures 1", 100,
                      {"--limits", file_of("limits", "elsewhere = ['other']\n", limits,
                                           "[pc.'other.test{}']\nindex = {{ max = 1 }}\n")});
}

Job answered(size_t questions) {
  return features_job("pc", "asks", questions, {"--answers", file_of("answers", "", questions, "{}\n")});
}

Job debugged(size_t figures, const std::string& board) {
  return {
      {"sh", "-c", R"(echo continue | "$@")", "sh", runner(), "debug",
       build_manx_source(own_file("features_tests.c"), board), "features.measures", std::to_string(figures)},
      {{"): pass"}}};
}

Job covered(size_t tests) {
  Dialect counted = manx_c;
  counted.name = "manx-counted";
  counted.cmake = "find_package(Manx REQUIRED)\nmanx_add_tests(tests SOURCES ${sources} subject.c COVERAGE)";
  return manx_passes(
      tests, {build({&counted, tests}), "--coverage", scratch_file(fmt::format("coverage{}", tests))});
}

void measure_features(Scoreboard& scores) {
  measure_growth({"coverage", "tests", 100, covered}, scores);
  measure_growth({"table", "rows", 5'000, from_table}, scores);
  measure_growth({"limits", "limits", 500, limited}, scores);
  measure_growth({"answers", "questions", 100, answered}, scores);
  for (const std::string board : {"pc", "qemu-m3"}) {
    const size_t scale = board == "pc" ? 10 : 1;
    const auto once = [&](const char* test) {
      return [=](size_t size) { return features_job(board, fmt::format("{} {}", test, size), 1); };
    };
    const WideCase cases[] = {
        {"generate " + board, "cases", 50 * scale * scale,
         [&](size_t size) { return generating(size, board); }},
        {"measure " + board, "figures", 500 * scale, once("measures")},
        {"bench " + board, "counts", 20 * scale, once("counts")},
        {"stack " + board, "tests", 100,
         [&](size_t size) { return features_job(board, "measures 0", size, {"--stack"}); }},
        {"golden " + board, "kB", 20 * scale, [&](size_t size) { return sending(size, board); }},
        {"debug " + board, "figures", 10, [&](size_t size) { return debugged(size, board); }}};
    for (const WideCase& one : cases) measure_growth(one, scores);
  }
}

const Part features_part("features", measure_features);

}  // namespace
}  // namespace bench
