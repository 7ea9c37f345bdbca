// result_text.hpp: events as plain text, for every report that shows them.
#pragma once
#include "events/events.hpp"

namespace manx {

// "file:line: error: test: message", its details, and the backtrace. `label` follows the test's name.
std::string failure_text(const Result& result, std::string_view label = "",
                         std::string_view error_word = "error:");

// A line for each frame, or for each run of equal frames.
std::string backtrace_text(const std::vector<StackFrame>& frames);

// The failure that stands for the result: a crash, or else the first check. Null if there is none.
const Failure* main_failure(const Result& result);

// One line that says why the verdict is not a pass.
std::string headline(const Result& result);

// A line for each question, with its answer, who gave it and when.
std::string dialogue_text(const Result& result);

// A line for each fault that a check accepted.
std::string expected_faults_text(const Result& result);

// A line for each measurement, with its limits.
std::string measurements_text(const Result& result);

// "@slow @REQ-101"
std::string tags_text(const Result& result);

// A line for each property.
std::string properties_text(const RunStart& start);

std::string problem_text(const Problem& problem, const std::vector<ImageInfo>& images);

size_t count_results(const Summary& summary);

// Those that are neither a pass nor a skip.
size_t count_wrong(const Summary& summary);

// "3 passed, 1 failed, 2 skipped"
std::string tally(const Summary& summary);

// Why a run is not green, where its verdicts may not say so. Otherwise empty.
std::string_view shortfall(const Summary& summary);

// For each image, its board if that tells it from the others, or else its path, or else both.
std::vector<std::string> image_labels(const std::vector<ImageInfo>& images);

// "2027-01-31T09:30:00Z"
std::string utc_text(std::chrono::system_clock::time_point time);

// Each line break, with the indent after it, becomes `separator`.
std::string on_one_line(std::string_view text, std::string_view separator = " ");

inline std::string_view first_line(std::string_view text) { return text.substr(0, text.find('\n')); }
inline std::string_view file_name(std::string_view path) { return path.substr(path.rfind('/') + 1); }

}  // namespace manx
