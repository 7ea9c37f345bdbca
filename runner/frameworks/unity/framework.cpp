// framework.cpp: tests that are written for Unity.
#include "image/framework.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "format/values.hpp"
#include "frameworks/unity/own_main.hpp"
#include "frameworks/unity/suite_end.hpp"
#include "run/plan_copy.hpp"
#include "run/spread.hpp"
#include "support/text.hpp"

namespace manx {
namespace {

class UnityFramework : public Framework {
 public:
  [[nodiscard]] bool stops_at_first_outcome() const override { return true; }

  // A test that a main runs may have a name that macros made.
  [[nodiscard]] std::string function_of(const Test& test) const override {
    return test.listed_place != 0 ? "" : std::string(test.base_name.substr(test.base_name.find('.') + 1));
  }

  [[nodiscard]] bool calls_tests(std::string_view function) const override {
    return contains(function, "run_protected");
  }

  // The values are a line, two details and a message. A mock fails inside its own file, but gives the line of
  // the test that set it up.
  void annotate(FailureData& failure, std::span<const Value> values, const Test& test) const override {
    std::vector<std::string> parts;
    for (const Value& value : values.subspan(1)) {
      if (!value.bytes.empty()) parts.push_back(as_message(show(value)));
    }
    const std::string message = fmt::format("{}", fmt::join(parts, ": "));
    const auto line = static_cast<int>(integer_of(values[0]));
    if (line < 0) {
      if (!message.empty()) failure.details.push_back({"message", message});
      return;
    }
    if (!message.empty())
      failure.summary = failure.check == "fail" ? message + ": " + failure.summary : message;
    failure.file = test.file;
    failure.line = line != 0 ? line : test.line;
  }

  [[nodiscard]] Listing list(const Image& image, const Board& board) const override {
    return list_tests_of_main(image, board);
  }

  bool run(const ImageRun& run, const RunSettings& settings, EventStream& events) const override {
    if (run.image.dispatcher()) {
      run_tests_of_main(run, settings, events);
    } else {
      const unity::PlanWithSuiteEnd whole(run.image, run.plan, settings.isolate);
      // One suiteTearDown must see what all the tests have left.
      Spread* spread = &whole.plan() == &run.plan || settings.isolate ? run.spread : nullptr;
      run_independent_jobs({run.index, run.image, run.board, whole.plan(), run.is_all_wanted, spread},
                           with_lasting_names(settings, whole.plan(), run.plan), events);
    }
    return true;
  }
};

}  // namespace

const Framework& unity_framework() {
  static const UnityFramework framework;
  return framework;
}

}  // namespace manx
