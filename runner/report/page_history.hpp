// page_history.hpp: what a page shows of earlier runs. It holds this itself, since it needs no other file.
#pragma once
#include <cstddef>
#include <functional>
#include <map>
#include <string>
#include <utility>

#include "events/events.hpp"

namespace manx {

struct PageHistory {
  struct Test {
    std::string since;   // "new in this run". Empty unless it fails now
    std::string course;  // a few lines
  };

  std::string scope;                                     // a sentence on which tests are here
  std::map<std::pair<size_t, std::string>, Test> tests;  // by image and name

  // Null if there is nothing to tell.
  [[nodiscard]] const Test* of(const Result& result) const {
    if (tests.empty()) return nullptr;
    const auto found = tests.find({result.image, std::string(result.test)});
    return found != tests.end() ? &found->second : nullptr;
  }
};

// Called once the history has the whole run.
using HistoryReader = std::function<PageHistory(const RunStart&)>;

}  // namespace manx
