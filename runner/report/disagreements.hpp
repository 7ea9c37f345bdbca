// disagreements.hpp: finds the tests whose verdicts differ between builds of one suite.
#pragma once
#include <unordered_map>

#include "events/events.hpp"

namespace manx {

class Disagreements {
 public:
  struct Test {
    std::string_view name;
    std::string_view file;                             // without its folder, which may differ between builds
    std::vector<std::pair<size_t, Verdict>> verdicts;  // by image
  };

  // A test that `on=` left out, or that the rig kept from a verdict, disagrees with nothing.
  void add(const Result& result);

  // In the order that they were first seen.
  [[nodiscard]] std::vector<Test> find() const;

 private:
  std::vector<Test> tests_;
  std::unordered_multimap<std::string_view, size_t> by_name_;
};

}  // namespace manx
