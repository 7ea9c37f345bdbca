// host_checks.hpp: checks all that a test leaves to the host: measurements, budgets and golden files.
#pragma once
#include <memory>

#include "host_checks/golden.hpp"
#include "host_checks/limits.hpp"

namespace manx {

struct HostCheckSettings {
  Limits limits;
  std::map<std::string, EarlierValues> earlier;  // by the path of the image
  std::shared_ptr<GoldenFiles> golden = std::make_shared<GoldenFiles>();
};

class HostChecks {
 public:
  HostChecks(const HostCheckSettings& settings, const Image& image, std::string_view platform,
             FailureFormatter& formatter)
      : limits_(settings.limits, platform), golden_(*settings.golden), image_(image), formatter_(formatter) {
    if (const auto found = settings.earlier.find(image.path()); found != settings.earlier.end())
      earlier_ = found->second;
  }

  // After the attempt has been judged.
  void check(const Job& job, const Attempt& attempt, Result& result);

 private:
  PlatformLimits limits_;
  EarlierValues earlier_;
  GoldenFiles& golden_;
  const Image& image_;
  FailureFormatter& formatter_;
};

// Refuses limits and options that the image could not be held to. Throws InputError.
void refuse_unmeasurable(const HostCheckSettings& settings, bool wants_stack, const Image& image,
                         std::string_view platform);

}  // namespace manx
