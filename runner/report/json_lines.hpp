// json_lines.hpp: the event stream as JSON Lines, flushed as the run goes. docs/reports.md has the format,
// and stored_run.hpp reads it back.
#pragma once
#include <memory>

#include "events/events.hpp"

namespace manx {

constexpr int json_format_version = 1;

// `merged_from` names the files of results that it is made from, if any. Throws InputError if the file cannot
// be opened.
std::unique_ptr<Listener> make_json_lines_report(std::string path, std::vector<std::string> merged_from = {});

}  // namespace manx
