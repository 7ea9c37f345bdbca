// history_reader.hpp: takes from the file of --history what the page of --html shows of it.
#pragma once
#include <string>

#include "report/page_history.hpp"

namespace manx {

// With an empty `path`, there is nothing to show.
PageHistory read_page_history(const std::string& path, const RunStart& start);

}  // namespace manx
