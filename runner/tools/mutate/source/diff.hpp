// diff.hpp: keeps the mutants on the lines that a unified diff adds or changes.
#pragma once
#include <map>
#include <string>
#include <string_view>

#include "tools/mutate/source/survey.hpp"

namespace manx::mutate {

// By the new name of each file, the number and the text of each new line.
using AddedLines = std::map<std::string, std::map<int, std::string>>;

// `name` is for messages. Throws InputError.
AddedLines parse_diff(std::string_view text, std::string_view name);

// Throws InputError if the diff does not lead to the files as they are.
void keep_changed(const AddedLines& added, std::string_view name, Survey& survey);

}  // namespace manx::mutate
