// link_words.hpp: finds the files among the words of a link command, however they are named.
#pragma once
#include <string>
#include <vector>

namespace manx::linking {

using Words = std::vector<std::string>;

// An equal command in which each of the user's objects and static libraries is a word of its own. It may
// have come through -Wl, -Xlinker, or -l with -L or LIBRARY_PATH.
Words with_plain_inputs(const Words& arguments);

// Of C, C++ or assembly, by its extension.
bool is_source_file(const std::string& word);

}  // namespace manx::linking
