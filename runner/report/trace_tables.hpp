// trace_tables.hpp: a trace as a table, with a row for each test of each requirement.
#pragma once
#include <string>
#include <string_view>

#include "report/trace.hpp"

namespace manx {

// For the terminal. It ends with the notes and the summary.
std::string trace_text(const Trace& trace);

// With a byte-order mark, without which Excel would not take it for UTF-8.
constexpr std::string_view start_of_trace_csv =
    "\xef\xbb\xbf"
    R"("Requirement","Text","Status","Reason","Test")";

std::string trace_csv(const Trace& trace);

// What takes the place of an older file when there is no trace.
std::string failed_trace_csv(std::string_view error);

}  // namespace manx
