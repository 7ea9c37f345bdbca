// verdict.hpp: every way in which a result gets its verdict, or has it changed. No other folder sets one.
#pragma once
#include <string>
#include <string_view>

#include "verdict/attempt.hpp"

namespace manx {

Verdict verdict_of(const Attempt& attempt);

// Sets the verdict, and the step that went wrong. The failures are put into words afterwards.
void judge(const Attempt& attempt, Result& result);

// For a check that a person makes.
void judge_answer(bool is_yes, Result& result);

// For what the host finds wrong. A crash keeps its verdict, and stays the last failure.
void add_failure(Result& result, Failure failure, size_t step = 0);

// A pass that cannot be trusted becomes an error. Any other verdict stays.
void mark_inconclusive(Result& result, std::string_view reason);

// Each replaces the verdict, and drops any failures.
void mark_error(Result& result, std::string reason);
void mark_skipped(Result& result, std::string reason);
void mark_not_run(Result& result, std::string reason);

// For --no-skips.
void forbid_skip(Result& result);

// Joins another attempt or run of the same test. Nothing later erases what went wrong.
void combine(Result& kept, Result later);

// For a test that has both passed and failed.
void mark_flaky(Result& result, std::string reason);

// Joins a step of one board of a pair to the pair's result, which starts as a pass. `role` goes before its
// text.
Result start_pair(Result result);
void combine_in_pair(Result& pair, Result step, const std::string& role);

}  // namespace manx
