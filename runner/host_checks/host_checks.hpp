// host_checks.hpp: judges all that a test leaves to the host: measurements, budgets and golden files.
#pragma once
#include <memory>

#include "host_checks/golden.hpp"
#include "host_checks/limits.hpp"

namespace manx {

struct HostCheckSettings {
  Limits limits;
  std::shared_ptr<GoldenFiles> golden = std::make_shared<GoldenFiles>();
};

class Inspection {
 public:
  Inspection(const HostCheckSettings& settings, const Image& image, std::string_view platform, Judge& judge)
      : limits_(settings.limits, platform), golden_(*settings.golden), image_(image), judge_(judge) {}

  // After the judge.
  void inspect(const Job& job, const Attempt& attempt, Result& result);

 private:
  PlatformLimits limits_;
  GoldenFiles& golden_;
  const Image& image_;
  Judge& judge_;
};

// Refuses limits and options that the image could not be held to. Throws InputError.
void refuse_unmeasurable(const HostCheckSettings& settings, bool wants_stack, const Image& image,
                         std::string_view platform);

}  // namespace manx
