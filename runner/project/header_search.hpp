// header_search.hpp: finds the objects for which the compiler would now find other headers.
//
// A build knows which headers an object was made from, but not that a new one would be found first, or would
// satisfy a __has_include. So the names of the project's files are kept from one build to the next.
#pragma once
#include <string>

#include "project/image_list.hpp"

namespace manx {

bool is_named_like_a_header(const std::string& path);

// It may err only towards true. A file that cannot be read does not.
bool may_test_for_headers(const std::string& path);

// Call it before each build.
void remove_objects_with_other_headers(const ImageList& build, const std::string& source_folder);

}  // namespace manx
