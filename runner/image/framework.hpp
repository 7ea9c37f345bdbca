// framework.hpp: the seam between the runner and the framework that a test is written in.
//
// It hides how tests are found and named, and what ends one. Each folder of frameworks/ implements it.
#pragma once
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "events/failure.hpp"
#include "image/test.hpp"
#include "wire/messages.hpp"

namespace manx {

class EventStream;
struct Board;
struct ImageRun;
struct RunSettings;

// A test that a dispatcher runs. It is given the key, or else the test's place in the listing, from 1.
struct ListedTest {
  std::string name;
  std::string file;
  int line = 0;
  std::optional<uint64_t> key;  // if the dispatcher can run its tests in any order
};

struct Listing {
  std::vector<ListedTest> tests;
  std::optional<std::string> trouble;  // why it may not be whole
};

class Framework {
 public:
  virtual ~Framework() = default;

  // The other library whose failures it sees, as other_frameworks.cpp names it. Empty if there is none.
  [[nodiscard]] virtual std::string_view library() const { return ""; }

  // Whether a test's first failure or skip decides its verdict, so that any later one is ignored.
  [[nodiscard]] virtual bool stops_at_first_outcome() const { return false; }

  // The function that holds what the user wrote. Empty if only its line can find it.
  [[nodiscard]] virtual std::string function_of(const Test& test) const = 0;

  // Whether a backtrace ends here, since this function of the framework's called the test.
  [[nodiscard]] virtual bool calls_tests(std::string_view /*function*/) const { return false; }

  // Adds what the target sent as MANX_IS_ANNOTATION.
  virtual void annotate(FailureData& /*failure*/, std::span<const Value> /*values*/,
                        const Test& /*test*/) const {}

  // Runs an image that has a dispatcher, to learn its tests.
  [[nodiscard]] virtual Listing list(const Image& /*image*/, const Board& /*board*/) const { return {}; }

  // For a framework that must add to a plan, or follow its course. Returns whether it has run the image.
  virtual bool run(const ImageRun& /*run*/, const RunSettings& /*settings*/, EventStream& /*events*/) const {
    return false;
  }
};

// By the name of its folder. Null if there is none.
const Framework* find_framework(std::string_view name);

}  // namespace manx
