// failure.hpp: a failure as data, and the one function that puts it into words.
#pragma once
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace manx {

struct FailureDetail {
  std::string_view label;  // if it is empty, the text is lines that are already indented
  std::string text;
};

struct FailureData {
  std::string summary;
  std::optional<std::string> actual;
  std::optional<std::string> expected;
  std::vector<FailureDetail> details;
  std::string_view check;  // such as "eq"; empty if no check failed
  std::string file;
  int line = 0;
};

// The first line of `message` stands alone. Any others are indented details.
struct Failure {
  std::string file;
  int line = 0;
  std::string message;
  std::optional<uint64_t> source_checksum;  // of the file as it was compiled; 0 if that could not be proved
  std::string check;
  std::optional<std::string> actual;
  std::optional<std::string> expected;
};

Failure to_failure(FailureData data);

// Printable, with every line but the first indented.
std::string as_message(std::string_view text);

}  // namespace manx
