// rows.hpp: spells out Unity's TEST_CASE, TEST_RANGE and TEST_MATRIX, from arguments that the preprocessor
// gave.
#pragma once
#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace manx::unity {

constexpr size_t max_rows_of_test = 100'000;

// The argument lists that one use of `macro` stands for, and never none. Throws std::invalid_argument.
std::vector<std::string> rows_of(std::string_view macro, std::string_view text);

}  // namespace manx::unity
