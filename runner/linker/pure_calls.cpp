#include "linker/pure_calls.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <string>
#include <vector>

#include "support/error.hpp"

namespace manx::linking {

// `const` cannot be redefined, so __attribute__ becomes a macro that leaves it out of its list. These are
// options, and no header, because they must come before the build's own -include.
Words without_gnu_purity(const Words& options) {
  Words words = joined(
      options,
      {"-D__attribute__(list)=__attribute__((MANX_0LIST list))", "-D__attribute(list)=__attribute__(list)",
       "-DMANX_0LIST(...)=MANX_0EACH(__VA_ARGS__,,,,,,,,)",
       std::string("-DMANX_0EACH(a,b,c,d,e,f,g,h,...)=MANX_0ONE(a),MANX_0ONE(b),MANX_0ONE(c),MANX_0ONE(d),") +
           "MANX_0ONE(e),MANX_0ONE(f),MANX_0ONE(g),MANX_0ONE(h),__VA_ARGS__",
       "-DMANX_0ONE(item)=MANX_0PICK(MANX_0DROP_##item,item,)", "-DMANX_0PICK(...)=MANX_0SECOND(__VA_ARGS__)",
       "-DMANX_0SECOND(a,b,...)=b"});
  for (const char* name : {"pure", "__pure__", "const", "__const", "__const__"})
    words.push_back(fmt::format("-DMANX_0DROP_{}=,", name));
  return words;
}

// No macro can single out [[gnu::const]]. This hides every [[gnu::...]], so the result is never linked.
Words without_standard_attributes(const Words& options) {
  return joined(options, {"-Dgnu=manx_gnu", "-D__gnu__=manx_gnu", "-Dunsequenced=manx_unsequenced",
                          "-Dreproducible=manx_reproducible"});
}

namespace {

struct Candidates {
  std::vector<std::string> symbols;
  std::string known_pure;  // one of them, if any is known to have the attribute
};

Candidates find_candidates(ObjectSource& source, const SourceAnalysis& analysis, const Fakes& fakes) {
  Candidates found;
  for (const auto& [symbol, fake] : fakes.by_symbol) {
    const bool declares_fake = source.code().global(fake.name + std::string(fake_suffix)) != nullptr;
    const bool may_call =
        analysis.repeated_words.contains(fake.name) || source.code().global(symbol) != nullptr;
    const bool is_pure = analysis.pure_functions.contains(symbol) || (fake.is_pure && may_call);
    // Under GCC only the comparison shows an attribute that the fake's own file did not see.
    const bool may_be_pure = !source.is_from_clang() && may_call && !declares_fake;
    if (fake.spares_own_file || (!is_pure && !may_be_pure)) continue;
    found.symbols.push_back(symbol);
    if (is_pure) found.known_pure = symbol;
  }
  return found;
}

int calls_in(const ObjectFile& object, const std::string& symbol) {
  const ObjectSymbol* function = object.global(symbol);
  return function != nullptr ? function->uses_by_code : 0;
}

// A function that `after` calls from more places, or "".
std::string restored_call(const Candidates& candidates, const ObjectFile& before, const ObjectFile& after) {
  const auto found = std::ranges::find_if(candidates.symbols, [&](const std::string& symbol) {
    return calls_in(after, symbol) > calls_in(before, symbol);
  });
  return found != candidates.symbols.end() ? *found : "";
}

}  // namespace

std::optional<Words> options_for_pure_calls(ObjectSource& source, const SourceAnalysis& analysis,
                                            const Fakes& fakes, const ObjectFile& code,
                                            const Words& options) {
  const Candidates candidates = find_candidates(source, analysis, fakes);
  if (candidates.symbols.empty()) return std::nullopt;
  const auto refuse = [&](const std::string& symbol, const std::string& next) {
    if (symbol.empty()) return;
    const Fake& fake = *fakes.find(symbol);
    throw InputError(
        {source.name()},
        fmt::format(
            "{} is declared pure or const, so the compiler may have dropped this file's calls of its fake",
            fake.name),
        next + spare_hint(fake));
  };
  const std::string recompile =
      "leave the attribute out of this build, or compile the file with -g -grecord-gcc-switches and keep its "
      "source";

  Words impure = without_gnu_purity(options);
  const std::optional<ObjectFile> probe = source.compile(without_standard_attributes(impure));
  if (!probe) refuse(candidates.known_pure, recompile);
  if (!probe || probe->loaded_hash == code.loaded_hash) return std::nullopt;
  if (!source.has_verified_command()) {
    const std::optional<ObjectFile> rebuilt = source.compile(options);
    if (rebuilt && rebuilt->loaded_hash == probe->loaded_hash) return std::nullopt;
    refuse(candidates.known_pure, recompile);
    refuse(restored_call(candidates, rebuilt ? *rebuilt : code, *probe), recompile);
    return std::nullopt;
  }
  // The difference may be due to another function. But an optimiser can also move a call out of a loop,
  // which leaves the count alone. Coverage data differs in every copy.
  const bool may_have_moved = analysis.units.front().is_optimised && code.global("__gcov_init") == nullptr &&
                              std::ranges::any_of(candidates.symbols, [&](const std::string& symbol) {
                                return calls_in(*probe, symbol) != 0;
                              });
  if (candidates.known_pure.empty() && !may_have_moved && restored_call(candidates, code, *probe).empty())
    return std::nullopt;
  if (const auto copy = source.compile(impure); copy && copy->loaded_hash == probe->loaded_hash)
    return impure;

  // A [[gnu::...]] attribute matters. At -O0 the number of calls shows whether one is still lost.
  Words plain =
      joined(impure, {"-O0", "-Dpure=manx_impure", "-D__pure__=manx_impure", "-D__const__=manx_impure"});
  const std::optional<ObjectFile> copy = source.compile(plain);
  const std::optional<ObjectFile> reference = source.compile(without_standard_attributes(plain));
  const std::string respell = "write the attribute as __attribute__((const)) or __attribute__((pure))";
  if (!copy || !reference) {
    refuse(candidates.known_pure, respell);
    refuse(restored_call(candidates, code, *probe), respell);
    return impure;
  }
  refuse(restored_call(candidates, *copy, *reference), respell);
  return plain;
}

}  // namespace manx::linking
