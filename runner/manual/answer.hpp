// answer.hpp: one line that an operator typed, or that a file of answers holds.
#pragma once
#include <cstdint>
#include <string>

namespace manx {

struct Answer {
  enum class Kind : uint8_t { nothing, done, yes, no, number, skip, repeat, stop, remark, unclear };

  Kind kind = Kind::unclear;
  double number = 0;
  std::string word;    // as it is recorded
  std::string remark;  // what followed it
};

Answer parse_answer(std::string_view written);

}  // namespace manx
