// rerun.hpp: the command that repeats what failed.
#pragma once
#include <functional>
#include <map>
#include <set>

#include "events/events.hpp"

namespace manx {

// The parts of a run's command line.
struct RunWords {
  std::vector<std::string> command;    // up to the images
  std::vector<std::string> images;     // empty if the command holds them
  std::vector<std::string> options;    // that must stay the same
  std::vector<std::string> selection;  // what the names of the failed tests take the place of
  bool needs_all_images = false;       // a file may name what only the others have
  bool needs_selection = false;        // a test's verdict depends on which others run
  bool is_isolated = false;            // each test starts afresh
};

class Rerun {
 public:
  // Offers no command: stored results do not say how they were run.
  Rerun() = default;

  // `words` is called only if a test fails.
  explicit Rerun(std::function<RunWords()> words) : words_(std::move(words)) {}

  Rerun(Rerun&&) = default;

  void add(const Result& result);

  // Ready for a shell. Both are empty if no test failed.
  struct Commands {
    std::string repeats;      // with the tests that ran before one that failed, since they may be the cause
    std::string only_failed;  // empty if the other is that already, or if they cannot run alone
  };
  [[nodiscard]] Commands commands() const;

 private:
  struct Suite {
    bool has_others = false;  // that did not fail
    std::vector<std::string_view> failed;
  };

  [[nodiscard]] std::string failed_tests() const;
  [[nodiscard]] std::string make_command(const RunWords& words, bool may_shorten) const;

  std::function<RunWords()> words_;
  std::set<size_t> images_;
  std::set<size_t> images_with_others_;  // in which a test has run that did not fail
  bool failed_after_others_ = false;
  bool failed_outside_tests_ = false;
  std::map<std::string_view, Suite> suites_;
  std::pair<const std::string_view, Suite>* latest_ = nullptr;  // the next result is nearly always its too
};

// What -t must be given to choose the test of this name.
std::string pattern_for(std::string_view name);

std::string quote_for_shell(std::string_view word);

}  // namespace manx
