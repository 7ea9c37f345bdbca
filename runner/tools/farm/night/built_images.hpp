// built_images.hpp: what a build has made, and what of it is to run.
#pragma once
#include <deque>

#include "host_checks/limit_audit.hpp"
#include "image/image.hpp"
#include "plan/plan.hpp"
#include "tools/farm/farm_file.hpp"

namespace manx::farm {

// It is read from a copy in the run's folder, since the next build may overwrite the first.
struct BuiltImage {
  BuiltImage(std::string built_path, const std::string& copy) : path(std::move(built_path)), image(copy) {}

  std::string path;  // where the build left it
  Image image;
  Plan plan;  // empty for an image with a dispatcher, whose tests only a run can tell
  std::vector<LeftOutTest> left_out;

  // It may hold only the steps of a pair.
  [[nodiscard]] bool has_tests() const { return !plan.empty() || image.dispatcher(); }
};

// Each throws InputError, with a file and a line, if the images do not fit what is said of them.
std::deque<BuiltImage> collect_images(const Farm& farm, const FarmBuild& build, const std::string& run_folder,
                                      LimitAudit& audit);

// One role's steps, as a scenario.
Job plan_role(const Farm& farm, const FarmPair& pair, size_t role, const Image& image);

const BuiltImage& image_of_role(const Farm& farm, const Role& role, const std::deque<BuiltImage>& images);

}  // namespace manx::farm
