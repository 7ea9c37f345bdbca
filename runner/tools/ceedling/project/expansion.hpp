// expansion.hpp: what Ruby and the shell do to a setting on its way to the compiler. Neither is run.
#pragma once
#include <regex>
#include <set>

#include "tools/ceedling/project/setting.hpp"

namespace manx::ceedling {

// Its text, with each #{ENV['NAME']} replaced. Throws InputError for other Ruby code.
std::string expanded(const Setting& setting);

// Adds the name of each variable of the environment that Ruby or the shell would read for `settings`.
void add_variables(std::set<std::string>& names, const Setting& settings);

// The words of `command`, which was made from `origin`. Throws InputError.
Words shell_words(const std::string& command, const Setting& origin);

// `pattern` with each `mark` replaced.
std::string replaced(std::string pattern, std::string_view mark, std::string_view value);

// Throws InputError.
std::regex ruby_regex(const std::string& pattern, const Setting& origin);

}  // namespace manx::ceedling
