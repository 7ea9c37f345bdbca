// real_path.hpp: the one name of a file that the user, the build and the compiler may each spell differently.
#pragma once
#include <filesystem>
#include <string>

namespace manx::clang {

inline std::string real_path(const std::filesystem::path& path) {
  std::error_code trouble;
  const std::filesystem::path real =
      std::filesystem::weakly_canonical(std::filesystem::absolute(path, trouble), trouble);
  return trouble ? path : real;
}

}  // namespace manx::clang
