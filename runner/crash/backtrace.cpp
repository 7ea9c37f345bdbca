#include "crash/backtrace.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "image/symbol_names.hpp"
#include "support/text.hpp"

namespace manx {
namespace {

bool is_manx(const StackFrame& frame, std::string_view sources) {
  // With no debug information there is only the name.
  if (frame.line == 0) return frame.function.starts_with("manx_") || frame.function.starts_with("manx::");
  if (contains(frame.file, "/manx/detail/") || frame.file.ends_with("/manx/wire.h")) return true;
  if (sources.empty() || !frame.file.starts_with(sources)) return false;
  const std::string_view part = std::string_view(frame.file).substr(sources.size());
  return part.starts_with("core/") || part.starts_with("compat/") || part.starts_with("arch/") ||
         part.starts_with("hostops/") || part.starts_with("board/") || part.starts_with("features/") ||
         part.starts_with("heap/") || part.starts_with("adapters/") || part.starts_with("rtos/");
}

}  // namespace

bool is_users_frame(const StackFrame& frame) {
  constexpr std::string_view libraries[] = {"/newlib/", "/libgcc/", "/libstdc++-v3/", "/libsanitizer/",
                                            "/board/common/system_calls.cpp"};
  const auto is_in = [&](std::string_view folder) { return contains(frame.file, folder); };
  return frame.line > 0 && !frame.file.starts_with("/usr/include/") && !frame.file.starts_with("/usr/lib/") &&
         std::ranges::none_of(libraries, is_in);
}

std::vector<StackFrame> tidy_backtrace(const std::vector<StackFrame>& frames, std::string_view main_file,
                                       const std::set<const Framework*>& frameworks, bool from_user) {
  constexpr std::string_view main_part = "core/serve.cpp";
  const std::string_view sources =
      main_file.substr(0, main_file.ends_with(main_part) ? main_file.size() - main_part.size() : 0);
  std::vector<StackFrame> kept;
  for (const StackFrame& frame : frames) {
    const bool is_lambda = contains(frame.function, "{lambda") || contains(frame.function, "::$_");
    const std::optional<std::string> name = is_lambda ? std::nullopt : written_name(frame.function);
    const bool is_own = !name && is_manx(frame, sources);
    const auto calls_tests = [&](const Framework* framework) {
      return (is_own || !framework->library().empty()) && framework->calls_tests(frame.function);
    };
    if (std::ranges::any_of(frameworks, calls_tests)) break;
    if (is_own) {
      // Below these is only start-up code.
      if (frame.function == "manx_board_start" || frame.function == "manx_core_serve") break;
      continue;
    }
    kept.push_back(
        {printable(name.value_or(frame.function)), printable(frame.file), frame.line, frame.address});
    if (name) break;
  }
  if (const auto first = std::ranges::find_if(kept, is_users_frame); from_user && first != kept.end())
    kept.erase(kept.begin(), first);
  return kept;
}

}  // namespace manx
