// redirected_counters.hpp: while it lives, the programs that are started keep their coverage counters apart.
//
// Code built with --coverage adds to files in the user's build whenever it ends, even with a mutant on.
#pragma once
#include <cstdlib>
#include <map>
#include <optional>
#include <string>

namespace manx::instrument {

// No other thread may be at work when it is made or destroyed.
class RedirectedCounters {
 public:
  explicit RedirectedCounters(const std::string& folder) {
    for (const std::string name : {"GCOV_PREFIX", "LLVM_PROFILE_FILE"}) {
      const char* value = std::getenv(name.c_str());
      earlier_[name] = value != nullptr ? std::optional<std::string>(value) : std::nullopt;
      setenv(name.c_str(), (folder + '/' + name).c_str(), 1);
    }
  }
  RedirectedCounters(const RedirectedCounters&) = delete;
  ~RedirectedCounters() {
    for (const auto& [name, value] : earlier_)
      value ? setenv(name.c_str(), value->c_str(), 1) : unsetenv(name.c_str());
  }

 private:
  std::map<std::string, std::optional<std::string>> earlier_;
};

}  // namespace manx::instrument
