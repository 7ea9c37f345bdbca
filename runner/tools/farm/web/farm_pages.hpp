// farm_pages.hpp: a farm's pages, made from its history alone. The server and the static files share them.
//
//   index.html                  the latest run, and those before it
//   runs/N/index.html           one run: builds by platforms, failures and boards
//   runs/N/build-K.html         every result of one build
//   trends.html, tests/T.html   what is flaky or measured, and each such test's past
#pragma once
#include <cstdint>

#include "history/questions.hpp"
#include "tools/pages/page.hpp"

namespace manx::farm {

// It shows the history as it is when it is made. Any call may throw Error.
class FarmPages {
 public:
  // `out` ends with a slash.
  FarmPages(history::Database& database, std::string out, bool is_served = false);

  // Empty if there is no such page.
  std::optional<std::string> page_at(std::string_view address);

  // For a farm that has not run.
  static std::string empty_page();

  void write_at_start();
  void write_news();
  void write_at_end();
  void write_outcome();  // once the run is published

 private:
  struct BuildRow {
    int64_t id = 0;
    std::string name;
    std::string platform;
    std::string state;
    size_t planned = 0;
    std::string note;
    Summary tally;
  };

  // A colour, and the words that go beside it.
  struct Status {
    std::string colour;
    std::string words;
    std::string detail;
  };

  static constexpr unsigned verdict_days = 30;
  static constexpr unsigned trend_days = 365;

  [[nodiscard]] bool is_live(const history::Run& run) const;
  [[nodiscard]] bool has_file(const std::string& address) const;
  [[nodiscard]] Status status_of(const history::Run& run) const;
  [[nodiscard]] Status status_of(const history::Run& run, const BuildRow& build) const;
  std::vector<BuildRow> builds_of(int64_t run);
  // `root` leads from the page to the top folder.
  static std::string finish(const std::string& title, const pages::Html& body, const std::string& root,
                            unsigned refresh_seconds = 0);
  // Only a test that went wrong or is measured has a static page, and only once its run has ended.
  [[nodiscard]] pages::Html link_to_test(int64_t test, const std::string& name,
                                         const std::string& root) const;
  void write(const std::string& address);
  void write_run(int64_t run);

  // In run_page.cpp.
  std::string run_page(const history::Run& run, bool is_front);
  pages::Html matrix(const history::Run& run, const std::vector<BuildRow>& builds, const std::string& root);
  pages::Rows wrong_results(const history::Run& run, const std::vector<BuildRow>& builds,
                            const std::string& root);
  pages::Rows board_rows(const history::Run& run, const std::string& root);
  pages::Rows earlier_runs();
  std::string tally_of(const history::Run& run);
  // In build_page.cpp.
  std::string build_page(const history::Run& run, const BuildRow& build);
  // In test_page.cpp.
  std::string trends_page(const history::Run& latest);
  std::optional<std::string> test_page(const history::Run& latest, int64_t test);
  pages::Html trend_chart(const history::Series& series, history::Span span);

  history::Database& database_;
  history::Questions questions_;
  std::string out_;
  bool is_served_;
  std::vector<history::Run> latest_;  // of the farm's own runs, newest first
  bool is_running_;
  std::map<int64_t, std::string> labels_;  // of runs, under charts
};

}  // namespace manx::farm
