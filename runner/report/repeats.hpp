// repeats.hpp: groups the results that have one cause, so that the terminal shows many of them as one.
//
// The first result of a group is shown at once. The next few are held back, since only the end of the run
// tells whether they are a few, each worth reading, or many.
#pragma once
#include <cstddef>
#include <deque>
#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "events/events.hpp"

namespace manx {

// The range of each measurement, in the order in which they first came.
class FigureRanges {
 public:
  void add(const Result& result);

  // A line for each name. With `names_highest`, it says which test gave the highest value.
  [[nodiscard]] std::string text(bool names_highest) const;

 private:
  struct Range {
    Measurement least;
    Measurement most;
    std::string highest_test;
    size_t count = 0;
  };

  std::vector<Range> ranges_;
  std::map<std::string, size_t, std::less<>> places_;
};

class Repeats {
 public:
  // They are called only for the first few results of a group.
  struct Texts {
    std::function<std::string()> details;  // what is printed for the result alone
    std::function<std::string()> verdict;  // its line in the summary
  };

  // Each returns what is to be printed now. The first is for a result that did not pass, and the second for a
  // pass that has measurements or expected faults.
  std::string add_verdict(const Result& result, const Texts& texts);
  std::string add_figures(const Result& result, const Texts& texts);

  // What was held back, and a note for each large group.
  [[nodiscard]] std::string rest() const;

  // The verdicts of the tests that did not pass, with one line for a large group.
  [[nodiscard]] std::string summary() const;

 private:
  struct Group {
    Verdict verdict = Verdict::pass;
    std::string place;  // "file:line: "
    size_t count = 0;
    std::string held;
    std::vector<std::string> names;
    std::vector<std::string> verdicts;
    FigureRanges figures;

    [[nodiscard]] bool is_large() const;
  };

  Group& group_of(const Result& result);
  static std::string take(Group& group, const Result& result, const Texts& texts);

  std::deque<Group> groups_;
  std::unordered_map<std::string, Group*> by_cause_;
  std::map<size_t, Group*> last_figures_;  // by image
};

}  // namespace manx
