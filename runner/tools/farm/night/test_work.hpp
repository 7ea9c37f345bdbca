// test_work.hpp: the tests of a night, from a build's end to their verdicts. A test's result is entered only
// once it is the test's own doing, or once no board is left to try.
#pragma once
#include "tools/farm/night/built_images.hpp"
#include "tools/farm/night/dispatcher.hpp"
#include "tools/farm/night/ledger.hpp"

namespace manx::farm {

class TestWork {
 public:
  // A job at work on an assignment.
  struct Shift {
    Assignment assignment;
    TaskReport report;
    size_t answered = 0;
    std::vector<Result> errors;
  };

  TestWork(const Farm& farm, history::Database& database, Ledger& ledger, Dispatcher& dispatcher,
           std::string run_folder);

  // Its command has succeeded.
  void add_build(size_t build);
  // `state` is broken, unbuilt or refused.
  void lose_build(size_t build, BuildState state, std::string_view why);

  // Fills in the subject and the parts.
  void write_order(const Assignment& assignment, Order& order) const;
  void take_provenance(const Shift& shift, const std::vector<ImageInfo>& images);
  void take_result(Shift& shift, Result result);
  // The test that a lost job was at may have been failing, or may be what killed it. So it ends in an error.
  void take_loss(Shift& shift, const std::string& why);
  void end_shift(Shift& shift, std::vector<Note> troubles);
  void abandon(const Dispatcher::Abandoned& abandoned, bool is_problem);

  // After the last result: tells of the limits that met no measurement in any build.
  void audit_limits();

 private:
  struct FirstError {
    Indexes boards;
    Result result;
  };

  struct Work {
    size_t build = 0;  // whose cell shows it
    std::optional<size_t> pair;
    std::vector<const BuiltImage*> images;  // by role
    Plan roles;                             // for a pair
    std::vector<EarlierValues> earlier;     // by role
    size_t entry = 0;                       // in the ledger
    bool has_problem = false;
    std::map<std::string_view, FirstError> first_errors;  // by test
    std::set<std::string_view> known;                     // the tests of a dispatcher that have a verdict

    [[nodiscard]] bool is_whole() const { return !pair && images[0]->image.dispatcher(); }
    [[nodiscard]] Result blank_result(size_t test) const;
  };

  void add_image(size_t build, const BuiltImage& built);
  void add_pair(size_t index);
  EarlierValues earlier_values_of(const Work& work, size_t role);
  [[nodiscard]] const std::string& name_of_work(const Work& work) const;
  void settle_pairs(size_t ended_build);
  void enter_skip(size_t entry, size_t build, const Job& job);
  void close(size_t build, size_t tests);

  const Farm& farm_;
  history::Database& database_;
  Ledger& ledger_;
  Dispatcher& dispatcher_;
  std::string run_folder_;
  std::vector<std::optional<std::deque<BuiltImage>>> built_;  // by build, once it has ended well
  std::vector<bool> has_ended_;
  std::vector<size_t> open_;  // by build: tests and pairs with no verdict yet
  std::vector<Work> works_;
  LimitAudit audit_;
};

}  // namespace manx::farm
