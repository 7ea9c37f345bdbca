// farm_pages.hpp: a farm's pages, made from its history alone. The server and the static files share them.
//
//   index.html                  the latest run, and those before it
//   runs/N/index.html           one run: what went wrong, builds by platforms, and boards
//   runs/N/build-K.html         every result of one build
//   trends.html, tests/T.html   what is flaky or measured, and each such test's past
#pragma once
#include <cstdint>
#include <set>

#include "history/questions.hpp"
#include "tools/farm/web/live_page.hpp"

namespace manx::farm {

// It shows the history as it is when it is made. Any call may throw Error.
class FarmPages {
 public:
  // What the files of the present run show already, so that only news costs time.
  struct Written {
    std::map<int64_t, std::pair<std::string, size_t>> builds;  // the state of each, and its count of results
    std::set<int64_t> tests;
  };

  // `out` ends with a slash.
  FarmPages(history::Database& database, std::string out, bool is_served = false);

  // A page or one of its scripts. Empty if there is no such file.
  std::optional<std::string> file_at(std::string_view address);

  // In place of results, such as "The farm has not run yet".
  static PageContent notice(const std::string& heading, const std::string& message = "");

  void write_at_start();
  void write_news(Written& written);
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

    [[nodiscard]] history::Subject subject() const { return {.platform = platform, .build = name}; }
  };

  // A colour, and the words that go beside it.
  struct Status {
    std::string colour;
    std::string words;
    std::string detail;
  };

  // One item of the list under a page's heading.
  struct Trouble {
    std::string name;
    std::string details;  // an address, as is `past`
    std::string colour;
    std::string words;
    std::string where;
    std::string why;
    std::string since;
    std::string past;
  };

  static constexpr unsigned verdict_days = 30;
  static constexpr unsigned trend_days = 365;
  static constexpr size_t max_troubles = 200;

  [[nodiscard]] bool is_live(const history::Run& run) const;
  [[nodiscard]] bool has_file(const std::string& address) const;
  [[nodiscard]] Status status_of(const history::Run& run) const;
  [[nodiscard]] Status status_of(const history::Run& run, const BuildRow& build) const;
  std::vector<BuildRow> builds_of(int64_t run);
  // Those that have a result which blames them, or is an error.
  std::set<int64_t> wrong_tests(int64_t run, size_t most);
  const std::string& stamp();
  std::optional<PageContent> content_at(std::string_view address);
  // From a page whose way to the top folder is `root`. Empty if there is no such page: among the files, only
  // a test that went wrong or is measured has one.
  [[nodiscard]] std::string link_to(const std::string& address, const std::string& root) const;
  static std::string address_of_test(int64_t test);
  static std::string address_of_build(int64_t run, int64_t build);
  void write(const std::string& address);
  void write_run(int64_t run, Written& written);
  // Of those tests, and of all that went wrong lately or are measured.
  void write_tests_and_trends(std::set<int64_t> tests);
  void write_front();

  // In troubles.cpp. `total` is how many there are, of which only the first need be given.
  static pages::Html trouble_list(const std::vector<Trouble>& troubles, size_t total);
  size_t add_troubles(const history::Run& run, const std::vector<BuildRow>& builds, const std::string& root,
                      std::vector<Trouble>& troubles);
  std::string since_when(const history::Subject& subject, int64_t run);
  // In run_page.cpp.
  PageContent run_page(const history::Run& run, bool is_front);
  pages::Html matrix(const history::Run& run, const std::vector<BuildRow>& builds, const std::string& root);
  pages::Html board_table(const history::Run& run, const std::string& root, pages::Rows& warnings);
  pages::Html provenance(const history::Run& run, const BuildRow* build);
  pages::Rows earlier_runs();
  std::string tally_of(const history::Run& run);
  // In build_page.cpp.
  PageContent build_page(const history::Run& run, const BuildRow& build);
  pages::Rows result_rows(const history::Run& run, const BuildRow& build, bool& is_cut);
  // In trends_page.cpp.
  PageContent trends_page(const history::Run& latest);
  Status status_of(const history::Series& series, const history::Point& point, int64_t last);
  // In test_page.cpp.
  std::optional<PageContent> test_page(const history::Run& latest, int64_t test);
  std::string address_of_result(const history::Subject& subject, int64_t run);
  pages::Html strip(const std::vector<history::Outcome>& course);
  pages::Html trend_chart(const history::Series& series, history::Span span);

  history::Database& database_;
  history::Questions questions_;
  std::string out_;
  bool is_served_;
  std::vector<history::Run> latest_;  // of the farm's own runs, newest first
  bool is_running_;
  std::string stamp_;
  std::map<int64_t, std::string> labels_;  // of runs, under charts
};

}  // namespace manx::farm
