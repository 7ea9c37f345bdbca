#include "linker/compiler_command.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

#include "support/error.hpp"
#include "support/text.hpp"
#include "system/text_file.hpp"

namespace manx {
namespace {

constexpr int max_response_files = 2000;  // as for GCC

// Such as /usr/bin/cc, arm-none-eabi-g++ or clang-14.
bool names_compiler(const std::string& word) {
  std::error_code missing;
  if (word.starts_with('-') || contains(word, "=") || std::filesystem::is_directory(word, missing))
    return false;
  std::string name = std::filesystem::path(word).filename();
  name.erase(name.find_last_not_of("0123456789.-") + 1);
  return contains(" cc c++ gcc g++ clang clang++ ", ' ' + name.substr(name.rfind('-') + 1) + ' ');
}

}  // namespace

std::vector<std::string> words_of_command(std::string_view text) {
  std::vector<std::string> words;
  bool is_in_word = false;
  char quote = 0;
  for (size_t at = 0; at < text.size(); ++at) {
    const char c = text[at];
    const bool is_blank = quote == 0 && contains(" \t\r\n", {&c, 1});
    if (!std::exchange(is_in_word, !is_blank) && !is_blank) words.emplace_back();
    if (c == '\\' && at + 1 < text.size()) {
      words.back() += text[++at];
    } else if (quote == 0 ? c == '"' || c == '\'' : c == quote) {
      quote = quote == 0 ? c : '\0';
    } else if (!is_blank) {
      words.back() += c;
    }
  }
  return words;
}

size_t place_of_compiler(std::span<const std::string> command) {
  // A launcher may have options of its own.
  const auto output = std::ranges::find(command, "-o");
  const auto named = std::find_if(command.begin(), output, names_compiler);
  return named != output ? static_cast<size_t>(named - command.begin()) : 0;
}

std::string output_of_command(std::span<const std::string> command) {
  const auto option = std::ranges::find(command, "-o");
  return command.end() - option >= 2 ? option[1] : "";
}

std::vector<std::string> compiler_of_link(std::span<const std::string> words) {
  const size_t compiler = place_of_compiler(words);
  std::vector<std::string> command{words[compiler]};
  for (size_t at = compiler + 1; at < words.size(); ++at) {
    const auto starts = [&](std::string_view prefix) { return words[at].starts_with(prefix); };
    if (std::ranges::count(std::array{"-I", "-target", "-mllvm"}, words[at]) != 0 && at + 1 < words.size()) {
      command.insert(command.end(), {words[at], words[++at]});
    } else if (words[at] == "-Xlinker") {
      ++at;
    } else if (!starts("-masm=") &&
               std::ranges::any_of(
                   std::array{"-m", "-I", "-B", "--target=", "--sysroot=", "--specs=", "-specs=", "-fshort-",
                              "-fno-short-", "-fpi", "-fPI", "-fno-pi", "-fcf-"},
                   starts)) {
      command.push_back(words[at]);
    }
  }
  return command;
}

std::vector<std::string> with_response_files(std::span<const std::string> words,
                                             const std::filesystem::path& folder) {
  std::vector<std::string> expanded;
  std::vector<std::string> waiting(words.rbegin(), words.rend());
  for (int files = 0; !waiting.empty();) {
    const std::string word = waiting.back();
    waiting.pop_back();
    std::error_code missing;
    if (!word.starts_with('@') || !is_regular_file(folder / word.substr(1), missing)) {
      expanded.push_back(word);
    } else if (++files > max_response_files) {
      throw InputError({word}, fmt::format("the command reads over {} response files", max_response_files),
                       "see whether one names itself");
    } else {
      const std::vector<std::string> inner = words_of_command(read_file(folder / word.substr(1)));
      waiting.insert(waiting.end(), inner.rbegin(), inner.rend());
    }
  }
  return expanded;
}

}  // namespace manx
