#include "manual/line_editor.hpp"

#include <editline/readline.h>

#include <cstring>
#include <memory>

#include <algorithm>
#include "support/text.hpp"
#include "system/descriptor.hpp"
#include "system/interruption.hpp"

namespace manx {
namespace {

// libedit's callbacks take no context.
const Completions* current_completions;
std::vector<std::string> candidates;

char* next_candidate(const char* typed, int is_continued) {
  static size_t next = 0;
  if (is_continued == 0) next = 0;
  while (next < candidates.size()) {
    if (const std::string& word = candidates[next++]; word.starts_with(typed)) return strdup(word.c_str());
  }
  return nullptr;
}

char** complete(const char* typed, int start, int /*end*/) {
  rl_attempted_completion_over = 1;
  candidates = (*current_completions)({rl_line_buffer, static_cast<size_t>(start)});
  rl_completion_append_character = start == 0 ? ' ' : 0;
  return rl_completion_matches(typed, next_candidate);
}

}  // namespace

int read_input_byte() {
  while (!was_interrupted()) {
    std::string byte;
    if (!wait_readable({stdin_fd}, Clock::now() + std::chrono::hours(1))) continue;
    read_available(stdin_fd, byte, 1);
    return byte.empty() ? -1 : static_cast<unsigned char>(byte[0]);
  }
  return -1;
}

std::optional<std::string> read_edited_line(const char* prompt, const Completions& completions) {
  current_completions = &completions;
  rl_attempted_completion_function = complete;
  rl_basic_word_break_characters = " \t";
  rl_catch_signals = 0;
  rl_getc_function = [](FILE* /*input*/) { return read_input_byte(); };
  const std::unique_ptr<char, decltype(&free)> line(readline(prompt), free);
  if (!line || was_interrupted()) return std::nullopt;
  if (!trim(line.get()).empty()) add_history(line.get());
  return line.get();
}

}  // namespace manx
