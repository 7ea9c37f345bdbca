// trial_image.hpp: which code a trial link has kept.
#pragma once
#include <string>
#include <unordered_set>
#include <vector>

#include "linker/fake.hpp"

namespace manx::linking {

class TrialImage {
 public:
  TrialImage(const std::string& path, const Fakes& fakes);

  [[nodiscard]] bool has(const std::string& function) const { return functions_.contains(function); }

  // Whether any function of the object but `except` is in the image and can run.
  [[nodiscard]] bool runs_code_of(const ObjectFile& object, const std::string& except = "") const;

 private:
  const Fakes& fakes_;
  std::unordered_set<std::string> functions_;
};

}  // namespace manx::linking
