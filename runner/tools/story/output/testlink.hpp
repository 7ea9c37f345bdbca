// testlink.hpp: verdicts in the XML that TestLink imports. case_files.hpp has the file of cases.
//
// TestLink numbers its cases. Each number is made from the case's id, so the two files agree with no state
// between them.
#pragma once
#include "tools/story/know/iteration.hpp"

namespace manx::story {

// `prefix` is that of the TestLink project. With a `doubt`, a board's pass is "blocked", and its notes say
// why.
std::string testlink_results(const Iteration& iteration, const std::string& prefix,
                             const std::string& doubt = "");

}  // namespace manx::story
