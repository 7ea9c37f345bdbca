// suite_name.hpp: a Unity test has no suite of its own, so its file's stem names one.
#pragma once
#include <algorithm>
#include <filesystem>
#include <string>

#include "support/text.hpp"

namespace manx {

inline std::string suite_for_file(const std::string& file) {
  std::string stem = std::filesystem::path(file).stem();
  std::ranges::replace_if(stem, [](char c) { return !is_word_byte(c) && c != '-'; }, '_');
  return stem;
}

}  // namespace manx
