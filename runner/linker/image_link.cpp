#include "linker/image_link.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

#include "linker/fake_link.hpp"
#include "linker/overflow.hpp"
#include "linker/sdk_link.hpp"
#include "linker/split_link.hpp"
#include "support/text.hpp"

namespace manx::linking {
namespace {

constexpr const char* despite_errors = "-Wl,--noinhibit-exec";

bool names_linker_script(const std::string& word) {
  return word.starts_with("-T") ||
         (word.starts_with('-') && (contains(word, ",-T") || contains(word, "--script")));
}

}  // namespace

std::optional<CapturedRun> link_image(Words command, const LinkOptions& options) {
  if (options.is_attached) command = join_allocators(command, options.objcopy);
  std::optional<LinkLine> line(std::in_place, command, options.objcopy);
  if (!options.splits && !options.is_attached && std::ranges::none_of(line->arguments(), names_linker_script))
    return link_tests(*line, options.compile_commands);

  const auto link_with = [&](const Words& more) {
    command.insert(command.end(), more.begin(), more.end());
    if (!more.empty()) line.emplace(command, options.objcopy);
    std::optional<CapturedRun> run = link_tests(*line, options.compile_commands);
    return run ? *run : line->link();
  };
  remove_later_parts(line->output());
  CapturedRun run = link_with({});
  const std::string overflow = describe_overflow(*line, run);
  if (!overflow.empty() && !options.splits) {
    run.output += fmt::format(
        "note: {} does not fit: {}\n  next: add SPLIT to manx_add_tests, or --split to 'manx link', or build "
        "with -Os\n",
        line->output(), overflow);
    return run;
  }
  // Only an image shows which fakes are reached, and where the handlers lead, even if it is too large.
  if (!overflow.empty()) run = link_with({despite_errors});
  if (run.status == 0 && options.is_attached) {
    if (const Words takings = take_fault_handlers(line->output()); !takings.empty()) run = link_with(takings);
  }
  if (overflow.empty()) return run;
  std::filesystem::remove(line->output());
  if (run.status != 0) return run;
  Words words = words_without_output(*line);
  std::erase(words, despite_errors);
  return link_in_parts(words, line->output(), overflow);
}

}  // namespace manx::linking
