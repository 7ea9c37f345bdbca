// json_lines.hpp: the event stream as JSON Lines, flushed as the run goes. docs/reports.md has the format,
// and stored_run.hpp reads it back.
#pragma once
#include <functional>
#include <memory>

#include "events/events.hpp"

namespace manx {

constexpr int json_format_version = 1;

// `merged_from` names the files of results that it is made from, and is empty for a run's own.
// `unmet_limits` is asked at the end. Throws InputError if the file cannot be opened.
std::unique_ptr<Listener> make_json_lines_report(std::string path,
                                                 std::optional<std::vector<std::string>> merged_from = {},
                                                 std::function<std::vector<std::string>()> unmet_limits = {});

}  // namespace manx
