// host_checks.hpp: checks all that a test leaves to the host: measurements, budgets and golden files.
#pragma once
#include <functional>
#include <memory>

#include "host_checks/golden.hpp"
#include "host_checks/limits.hpp"

namespace manx {

struct HostCheckSettings {
  Limits limits;
  std::map<std::string, EarlierValues> earlier;  // by the path of the image
  // Needed with `earlier`. It is told of each test that passed with a drift unchecked, from any thread.
  std::function<void(std::string_view test)> on_no_baseline;
  std::shared_ptr<GoldenFiles> golden = std::make_shared<GoldenFiles>();
};

class HostChecks {
 public:
  HostChecks(const HostCheckSettings& settings, const Image& image, std::string_view platform,
             FailureFormatter& formatter)
      : limits_(settings.limits, platform),
        on_no_baseline_(settings.on_no_baseline),
        golden_(*settings.golden),
        image_(image),
        formatter_(formatter) {
    if (const auto found = settings.earlier.find(image.path()); found != settings.earlier.end())
      earlier_ = found->second;
  }

  // After the attempt has been judged.
  void check(const Job& job, const Attempt& attempt, Result& result);

 private:
  PlatformLimits limits_;
  EarlierValues earlier_;
  std::function<void(std::string_view)> on_no_baseline_;
  GoldenFiles& golden_;
  const Image& image_;
  FailureFormatter& formatter_;
};

// Refuses limits and options that the image could not be held to. Throws InputError.
void refuse_unmeasurable(const HostCheckSettings& settings, bool wants_stack, const Image& image,
                         std::string_view platform);

}  // namespace manx
