#include "linker/link_words.hpp"

#include <algorithm>
#include <cstdlib>
#include <filesystem>

#include "linker/fake.hpp"
#include "support/text.hpp"

namespace manx::linking {
namespace {

bool is_among(std::string_view list, std::string_view word) {
  return contains(list, ' ' + std::string(word) + ' ');
}

bool is_binary_input(std::string_view word) {
  return !word.starts_with('-') && (word.ends_with(".a") || word.ends_with(".o") || word.ends_with(".obj"));
}

// The driver passes its own -l and -L and its files to the linker in order, as it does -Wl.
void add_for_linker(std::string_view word, Words& words) {
  if (word.starts_with("--library=")) {
    words.push_back("-l" + std::string(word.substr(word.find('=') + 1)));
  } else if (word.starts_with("--library-path=")) {
    words.push_back("-L" + std::string(word.substr(word.find('=') + 1)));
  } else if (std::error_code missing; word.starts_with("-l") || word.starts_with("-L") ||
                                      (is_binary_input(word) && std::filesystem::exists(word, missing)) ||
                                      (!words.empty() && is_among(" -l -L ", words.back()))) {
    words.emplace_back(word);
  } else if (contains(word, ",")) {
    words.insert(words.end(), {"-Xlinker", std::string(word)});
  } else {
    words.push_back("-Wl," + std::string(word));
  }
}

Words split_linker_options(const Words& arguments) {
  Words words;
  for (auto word = arguments.begin(); word != arguments.end(); ++word) {
    if (*word == "-Xlinker" && word + 1 != arguments.end()) {
      add_for_linker(*++word, words);
    } else if (word->starts_with("-Wl,")) {
      for (const std::string_view part : split(std::string_view(*word).substr(4), ","))
        add_for_linker(part, words);
    } else {
      words.push_back(*word);
    }
  }
  for (size_t at = 0; at + 1 < words.size(); ++at) {
    if (!is_among(" -l -L ", words[at])) continue;
    words[at] += words[at + 1];
    words.erase(words.begin() + static_cast<std::ptrdiff_t>(at) + 1);
  }
  return words;
}

// Empty if the linker would take a shared library, or look further.
std::string find_archive(const std::string& name, const Words& folders, bool is_static) {
  const std::string file = name.starts_with(':') ? name.substr(1) : "lib" + name + ".a";
  if (is_runtime_library(file) || !is_binary_input(file)) return "";
  std::error_code missing;
  for (const std::filesystem::path folder : folders) {
    if (!is_static && exists(folder / ("lib" + name + ".so"), missing)) break;
    if (exists(folder / file, missing)) return folder / file;
  }
  return "";
}

}  // namespace

Words with_plain_inputs(const Words& arguments) {
  Words words = split_linker_options(arguments);
  Words folders;
  for (const std::string& word : words) {
    if (word.starts_with("-L")) folders.push_back(word.substr(2));
  }
  if (const char* more = std::getenv("LIBRARY_PATH")) {
    for (const std::string_view folder : split(more, ":")) folders.emplace_back(folder);
  }
  bool is_static = std::ranges::any_of(
      words, [](const std::string& word) { return is_among(" -static -static-pie ", word); });
  for (std::string& word : words) {
    if (is_among(" -Wl,-Bstatic -Wl,-static -Wl,-dn ", word)) is_static = true;
    if (is_among(" -Wl,-Bdynamic -Wl,-dy ", word)) is_static = false;
    if (!word.starts_with("-l")) continue;
    if (std::string path = find_archive(word.substr(2), folders, is_static); !path.empty())
      word = std::move(path);
  }
  return words;
}

bool is_source_file(const std::string& word) {
  return !word.starts_with('-') && is_among(" .c .cc .cpp .cxx .c++ .C .i .ii .s .S ",
                                            std::filesystem::path(word).extension().string());
}

}  // namespace manx::linking
