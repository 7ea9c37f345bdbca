// commands.hpp: the parts of `manx model`.
#pragma once
#include "cli/command.hpp"

namespace manx::model {

Command extend_command();
Command check_command();
Command doc_command();
Command code_command();
Command learn_command();
Command analyze_command();
Command cover_command();
Command conform_command();
Command random_command();
Command likely_command();
Command certify_command();

}  // namespace manx::model
