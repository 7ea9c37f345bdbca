#include "host_checks/limits.hpp"

#include <fmt/format.h>

#include <set>

#include <algorithm>
#include <map>
#include "plan/pattern.hpp"
#include "shipped_boards.hpp"
#include "support/nearest.hpp"
#include "support/text.hpp"

namespace manx {
namespace {

// Whether `narrow` matches a strict subset of what `wide` does.
bool is_narrower(const std::string& narrow, const std::string& wide) {
  return narrow != wide && matches_glob(wide, narrow) && !matches_glob(narrow, wide);
}

}  // namespace

std::string advice_on_limit(std::string_view advice, std::string_view name) {
  return fmt::format("{} If it belongs to another run, begin the file with elsewhere = [{}]", advice,
                     quote(abridge(name)));
}

bool Limit::covers(std::string_view name_of_test) const {
  // A type's name may look like a glob.
  return test == name_of_test || (is_glob_or_tag(test) && matches_glob(test, name_of_test));
}

bool Limits::is_elsewhere(std::string_view name) const {
  return std::ranges::any_of(
      elsewhere, [&](const std::string& glob) { return glob == name || matches_glob(glob, name); });
}

void check_platforms(const Limits& limits, std::vector<std::string> platforms) {
  for (const ShippedBoard& board : shipped_boards) platforms.emplace_back(board.name);
  std::ranges::copy(limits.elsewhere, std::back_inserter(platforms));
  for (const Limit& limit : limits.entries) {
    const auto is_named = [&](const std::string& platform) {
      return matches_board(limit.platform, platform);
    };
    if (std::ranges::any_of(platforms, is_named)) continue;
    Nearest nearest(limit.platform);
    for (const std::string& platform : platforms) nearest.consider(platform);
    throw InputError({limits.file, limit.line},
                     fmt::format("there is no platform '{}'", abridge(limit.platform)),
                     advice_on_limit(nearest.advice("remove it."), limit.platform));
  }
}

PlatformLimits::PlatformLimits(const Limits& limits, std::string_view platform) : limits_(limits) {
  for (const Limit& limit : limits.entries) {
    if (!matches_board(limit.platform, platform)) continue;
    (is_glob_or_tag(limit.test) ? globs_ : by_test_[limit.test]).push_back(&limit);
  }
}

std::vector<const Limit*> PlatformLimits::of_test(std::string_view test, std::string_view base,
                                                  std::string_view scenario) const {
  const auto rank = [&](const Limit* limit) {
    return std::tuple(limit->test == scenario, !is_glob_or_tag(limit->test) || limit->test == test,
                      limit->test.find_first_of("(<") != npos, !is_glob_or_tag(limit->platform));
  };
  const auto outranks = [&](const Limit* a, const Limit* b) {
    if (rank(a) != rank(b)) return rank(a) > rank(b);
    for (const auto part : {&Limit::test, &Limit::platform}) {
      if (is_narrower(a->*part, b->*part)) return true;
      if (is_narrower(b->*part, a->*part)) return false;
    }
    return a->line > b->line;
  };
  std::vector<const Limit*> chosen;
  std::map<std::string_view, size_t> places;
  const auto consider = [&](const Limit* limit) {
    const auto [place, is_new] = places.try_emplace(limit->name, chosen.size());
    if (is_new) return chosen.push_back(limit);
    if (outranks(limit, chosen[place->second])) chosen[place->second] = limit;
  };
  for (const Limit* limit : globs_) {
    if (limit->covers(test) || limit->covers(base) || (!scenario.empty() && limit->covers(scenario)))
      consider(limit);
  }
  for (const std::string_view name : {base, test, scenario}) {
    if (const auto found = by_test_.find(name); found != by_test_.end())
      std::ranges::for_each(found->second, consider);
  }
  return chosen;
}

bool PlatformLimits::hold(std::string_view name) const {
  const auto has_it = [&](const std::vector<const Limit*>& some) {
    return std::ranges::count(some, name, &Limit::name) != 0;
  };
  return has_it(globs_) ||
         std::ranges::any_of(by_test_, [&](const auto& test) { return has_it(test.second); });
}

std::vector<const Limit*> PlatformLimits::relative() const {
  std::vector<const Limit*> found;
  const auto has_drift = [](const Limit* limit) { return limit->drift.has_value(); };
  std::ranges::copy_if(globs_, std::back_inserter(found), has_drift);
  for (const auto& [test, some] : by_test_) std::ranges::copy_if(some, std::back_inserter(found), has_drift);
  return found;
}

void PlatformLimits::check_names(const Image& image) const {
  if (by_test_.empty()) return;
  std::set<std::string> suites;
  std::set<std::string_view> typed_tests;
  for (const Test& test : image.tests()) {
    suites.emplace(test.suite->name);
    if (test.name.ends_with('>')) typed_tests.insert(without_type(test.name));
  }
  for (const auto& [name, limits] : by_test_) {
    const std::string_view base = name.substr(0, name.find('('));
    const size_t dot = base.find('.');
    if (dot == npos || !suites.contains(std::string(base.substr(0, dot))) || image.find(base) != nullptr ||
        image.find(name) != nullptr || typed_tests.contains(name) || limits_.is_elsewhere(name))
      continue;
    Nearest nearest(base);
    for (const Test& test : image.tests()) nearest.consider(test.base_name);
    throw InputError({limits_.file, limits.front()->line},
                     fmt::format("{} has no test '{}'", image.path(), abridge(base)),
                     advice_on_limit(nearest.advice("remove it."), name));
  }
}

}  // namespace manx
