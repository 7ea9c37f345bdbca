// pure_calls.hpp: keeps the calls of a faked function that is declared pure or const.
//
// A compiler merges or drops such calls, even at -O0. So a file that may make one is compiled again with
// macros that hide the attribute, and the results are compared.
#pragma once
#include <optional>

#include "linker/source_analysis.hpp"

namespace manx::linking {

// `code` is what the source gives with `options`. Gives the options of a copy that keeps the calls, unless
// `code` does. Throws InputError if no copy can.
std::optional<Words> options_for_pure_calls(ObjectSource& source, const SourceAnalysis& analysis,
                                            const Fakes& fakes, const ObjectFile& code, const Words& options);

// These add options that hide the attributes: those written with __attribute__, and those in [[ ]].
Words without_gnu_purity(const Words& options);
Words without_standard_attributes(const Words& options);

}  // namespace manx::linking
