// selection.hpp: makes each image's plan from the lists, tables and patterns of one command.
#pragma once
#include <functional>
#include <set>
#include <span>

#include "image/image.hpp"
#include "plan/plan.hpp"

namespace manx {

struct PlanSource {
  std::string file;
  std::string test;  // for a table; empty for a list
};

struct Selection {
  std::vector<PlanSource> sources;
  std::vector<std::string> patterns;
  std::set<std::string> matched_elsewhere;  // patterns, without any !, that need match nothing in the images
  unsigned generated = 0;  // cases for each TEST_WITH, which may then be named with no arguments
};

struct PlanSubject {
  const Image* image;
  std::string_view board;
};

// It suggests the nearest name in the images or the plans.
InputError no_test_matches(const std::string& name, Place place, std::span<const PlanSubject> subjects,
                           std::span<const Plan> plans = {});

// Sees a subject's plan before patterns and exclusions narrow it.
using OnWholePlan = std::function<void(const PlanSubject&, const Plan&)>;

// One plan for each subject. Throws InputError, also for anything that no image has.
std::vector<Plan> make_plans(std::span<const PlanSubject> subjects, const Selection& selection,
                             const OnWholePlan& on_whole_plan = nullptr);

// Applies only the patterns, to plans that were made one by one.
std::vector<Plan> narrow_plans(std::span<const PlanSubject> subjects, std::vector<Plan> plans,
                               const Selection& selection);

}  // namespace manx
