// walk.hpp: walks a person through a case that has no code.
#pragma once
#include "run/image_run.hpp"
#include "tools/story/design/case.hpp"

namespace manx::story {

// Asks once for each Then, and shows the steps that lead to it. Fills in the verdict and what was said.
void walk_through(const Case& test, Operator& person, Result& result);

// Lines for a failure's message, which say where the step and its example row are.
std::string story_rows(const Case& test, const Case::Step& step);

// Their last: the title of a case that goes by its id. Empty for any other.
std::string path_row(const Case& test);

}  // namespace manx::story
