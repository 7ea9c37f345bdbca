// percent.hpp: the value of an option such as --require.
#pragma once
#include <string_view>

namespace manx {

// From 0 to 100. A bare 0.9 is refused, since it may be meant as 90%. Throws InputError that names `option`.
double read_percent(std::string_view text, std::string_view option);

}  // namespace manx
