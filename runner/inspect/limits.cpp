#include "inspect/limits.hpp"

#include <fmt/format.h>

#include <set>

#include <algorithm>
#include <map>
#include "plan/pattern.hpp"
#include "shipped_boards.hpp"
#include "support/nearest.hpp"
#include "support/text.hpp"
#include "support/typed_text.hpp"

namespace manx {
namespace {

// Another digit makes another name, as in uart2.
bool is_one_slip_apart(std::string a, std::string b) {
  const bool is_slip = is_slip_for(a, b);
  for (std::string* name : {&a, &b}) std::erase_if(*name, [](char c) { return c < '0' || c > '9'; });
  return is_slip && a == b;
}

InputError not_here(const Limits& limits, const Limit& limit, std::string_view cause, std::string_view name,
                    std::string_view nearest) {
  return {{limits.file, limit.line},
          fmt::format("{} '{}'", cause, abridge(name)),
          fmt::format("did you mean '{}'? If it belongs to another run, begin the file with elsewhere = [{}]",
                      nearest, quote(abridge(name)))};
}

}  // namespace

void check_platforms(const Limits& limits, std::vector<std::string> platforms) {
  for (const ShippedBoard& board : shipped_boards) platforms.emplace_back(board.name);
  std::ranges::copy(limits.elsewhere, std::back_inserter(platforms));
  for (const Limit& limit : limits.entries) {
    const auto is_meant = [&](const std::string& platform) {
      return matches_board(limit.platform, platform);
    };
    if (std::ranges::any_of(platforms, is_meant)) continue;
    Nearest nearest(limit.platform);
    for (const std::string& platform : platforms) nearest.consider(platform);
    throw not_here(limits, limit, "there is no platform", limit.platform, nearest.best());
  }
}

PlatformLimits::PlatformLimits(const Limits& limits, std::string_view platform) : limits_(limits) {
  for (const Limit& limit : limits.entries) {
    if (!matches_board(limit.platform, platform)) continue;
    (is_glob_or_tag(limit.test) ? of_globs_ : by_test_[limit.test]).push_back(&limit);
  }
}

std::vector<const Limit*> PlatformLimits::of_test(std::string_view test, std::string_view base) const {
  const auto rank = [&](const Limit* limit) {
    return std::tuple(!is_glob_or_tag(limit->test) || limit->test == test,
                      limit->test.find_first_of("(<") != npos, !is_glob_or_tag(limit->platform), limit->line);
  };
  std::vector<const Limit*> chosen;
  std::map<std::string_view, size_t> places;
  const auto consider = [&](const Limit* limit) {
    const auto [place, is_new] = places.try_emplace(limit->name, chosen.size());
    if (is_new) return chosen.push_back(limit);
    if (rank(limit) > rank(chosen[place->second])) chosen[place->second] = limit;
  };
  for (const Limit* limit : of_globs_) {
    // A type's name may look like a glob.
    if (limit->test == test || matches_glob(limit->test, test) || matches_glob(limit->test, base))
      consider(limit);
  }
  for (const std::string_view name : {base, test}) {
    if (const auto found = by_test_.find(name); found != by_test_.end())
      std::ranges::for_each(found->second, consider);
  }
  return chosen;
}

bool PlatformLimits::hold(std::string_view name) const {
  const auto has_it = [&](const std::vector<const Limit*>& some) {
    return std::ranges::count(some, name, &Limit::name) != 0;
  };
  return has_it(of_globs_) ||
         std::ranges::any_of(by_test_, [&](const auto& test) { return has_it(test.second); });
}

void PlatformLimits::check_suites(const std::set<std::string>& suites, const Image& image) const {
  std::map<std::string, const Limit*> named;
  const auto note = [&](const Limit* limit) {
    const std::string suite = limit->test.substr(0, limit->test.find('.'));
    if (suite != limit->test && !is_glob_or_tag(suite)) named.emplace(suite, limit);
  };
  std::ranges::for_each(of_globs_, note);
  for (const auto& test : by_test_) note(test.second.front());
  for (const auto& [name, limit] : named) {
    if (suites.contains(name) || std::ranges::count(limits_.elsewhere, name) != 0) continue;
    for (const std::string& suite : suites) {
      if (is_one_slip_apart(lower_case(name), lower_case(suite)))
        throw not_here(limits_, *limit, image.path() + " has no suite", name, suite);
    }
  }
}

void PlatformLimits::check_names(const Image& image) const {
  if (by_test_.empty() && of_globs_.empty()) return;
  std::set<std::string> suites;
  std::set<std::string_view> typed_tests;
  for (const Test& test : image.tests()) {
    suites.emplace(test.suite->name);
    if (test.name.ends_with('>')) typed_tests.insert(without_type(test.name));
  }
  check_suites(suites, image);
  for (const auto& [name, limits] : by_test_) {
    const std::string_view base = name.substr(0, name.find('('));
    const size_t dot = base.find('.');
    if (dot == npos || !suites.contains(std::string(base.substr(0, dot))) || image.find(base) != nullptr ||
        image.find(name) != nullptr || typed_tests.contains(name))
      continue;
    Nearest nearest(base);
    for (const Test& test : image.tests()) nearest.consider(test.base_name);
    throw InputError({limits_.file, limits.front()->line},
                     fmt::format("{} has no test '{}'", image.path(), abridge(base)), nearest.advice(""));
  }
}

}  // namespace manx
