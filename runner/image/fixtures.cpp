// fixtures.cpp: the part of Image that makes sure each SETUP and TEARDOWN has tests to run around.
#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <string>

#include "image/image.hpp"
#include "support/nearest.hpp"
#include "support/text.hpp"
#include "support/typed_text.hpp"

namespace manx {

void Image::link_fixtures() {
  // An image with no tests has an error of its own.
  if (fixtures_.empty() || tests_.empty()) return;
  std::set<std::string_view> step_files;
  std::set<std::string_view> in_use;
  const Suite* last = nullptr;
  for (const Test& test : tests_) {
    if (sentences_.contains(test.name)) step_files.insert(test.file);
    if (test.suite != last) in_use.insert((last = test.suite)->name);
  }
  for (const Record& record : fixtures_) {
    const std::string name = printable(record.name);
    if (in_use.contains(name)) continue;
    const Place place{record.file, static_cast<int>(record.number)};
    const char* macro = record.kind == *MANX_RECORD_SETUP ? "SETUP" : "TEARDOWN";
    const bool is_slip = std::ranges::any_of(in_use, [&](std::string_view suite) {
      return suite != "story" && is_slip_for(lower_case(name), lower_case(suite));
    });
    if (is_slip || !step_files.contains(printable(record.file))) {
      Nearest nearest(name);
      for (const std::string_view suite : in_use) nearest.consider(suite);
      throw InputError(
          place, fmt::format("{0}({1}) would never run: the image has no test of suite '{1}'", macro, name),
          nearest.advice("") + " If its tests are left out of this image, leave it out too");
    }
    // It stands beside the steps of stories, so it can only be meant for them.
    Suite& story = suite_named("story");
    Address& fixture = record.kind == *MANX_RECORD_SETUP ? story.setup : story.teardown;
    if (fixture != 0) {
      throw InputError(place, fmt::format("the stories have a second {}", macro),
                       "join them into one, for the suite 'story'");
    }
    fixture = record.address;
  }
}

}  // namespace manx
