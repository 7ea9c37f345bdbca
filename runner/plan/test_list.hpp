// test_list.hpp: the syntax of a test list. What its names mean is for the planner.
#pragma once
#include <cstdint>

#include "plan/arguments.hpp"
#include "plan/lines.hpp"

namespace manx {

// In one list or table.
constexpr size_t max_list_arguments = 10'000'000;
InputError too_many_arguments(Place place);

struct ListEntry {
  enum class Kind : uint8_t { run, leave_out, scenario };

  Kind kind = Kind::run;
  int line = 0;
  std::string name;  // a test, a glob, a tag, or a scenario's title
  std::vector<Argument> arguments;
  std::vector<ListEntry> steps;
  std::vector<std::string_view> tags;  // a scenario's own, with their @. They last as long as the program

  // With its arguments, as a report names it.
  [[nodiscard]] std::string full_name() const;

  // Of a scenario's steps with their arguments, without their suite. `manx model certify` detects edits by
  // it.
  [[nodiscard]] uint32_t steps_crc() const;
};

// `file` is for messages. Throws InputError.
std::vector<ListEntry> parse_test_list(std::string_view text, std::string_view file);

}  // namespace manx
