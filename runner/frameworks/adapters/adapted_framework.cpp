#include "frameworks/adapters/adapted_framework.hpp"

#include <fmt/format.h>
#include <manx/detail/adapter_requests.h>

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <memory>
#include <unordered_map>
#include <utility>

#include "frameworks/adapters/adapted_run.hpp"
#include "run/image_run.hpp"
#include "run/trouble_listener.hpp"
#include "verdict/verdict.hpp"
#include "wire/crc.hpp"

namespace manx {
namespace {

std::vector<ListedTest> read_listing(std::string_view bytes) {
  const auto next_field = [&] {
    const std::string_view field = bytes.substr(0, bytes.find('\0'));
    bytes.remove_prefix(std::min(field.size() + 1, bytes.size()));
    return std::string(field);
  };
  std::vector<ListedTest> tests;
  while (!bytes.empty()) {
    ListedTest test{.name = next_field()};
    test.line = static_cast<int>(std::strtol(next_field().c_str(), nullptr, 10));
    test.file = next_field();
    if (test.file.empty() && !tests.empty()) test.file = tests.back().file;
    tests.push_back(std::move(test));
  }
  // Two files may each have a test of one name.
  std::unordered_map<std::string, int> times_seen(tests.size());
  uint32_t place = 0;
  for (ListedTest& test : tests) {
    test.key = uint64_t{crc_of(static_cast<uint32_t>(tests.size()), test.name)} << 32 | ++place;
    if (const int time = ++times_seen[test.name]; time > 1) test.name += fmt::format("#{}", time);
  }
  return tests;
}

}  // namespace

Listing AdaptedFramework::list(const Image& image, const Board& board) const {
  Listing listing;
  std::string bytes;
  RunSettings settings;
  settings.observe = [&](const Attempt& attempt) {
    for (const CheckEvent& part : attempt.announcements)
      bytes += part.values.empty() ? "" : part.values[0].bytes;
    if (verdict_of(attempt) != Verdict::pass)
      listing.trouble = "main must run the library's tests, and not call manx_main itself";
  };
  // So the process does not exit, and runs no exit handler that needs the tests to have run.
  settings.plan_may_grow = true;
  const Test& entry = *image.dispatcher();
  const Plan plan{{.test = &entry, .arguments = adapter_request(MANX_ADAPTER_LIST)}};
  EventStream events;
  events.add(std::make_unique<TroubleListener>(listing.trouble));
  if (!ImageRunner({0, image, board, plan}, settings, events).run_rest() && !listing.trouble)
    listing.trouble = "the run was interrupted";
  if (!listing.trouble) listing.tests = read_listing(bytes);

  // Main may still fail, and a run must show what went wrong with the listing.
  if (listing.tests.empty() && (listing.trouble || !image.tests().empty()))
    listing.tests.push_back({std::string(entry.name), std::string(entry.file), entry.line, 0});
  return listing;
}

bool AdaptedFramework::run(const ImageRun& run, const RunSettings& settings, EventStream& events) const {
  run_adapted_tests(run, settings, events);
  return true;
}

}  // namespace manx
