#include "tools/clang/compiler_flags.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <map>
#include <span>

#include "support/error.hpp"
#include "support/text.hpp"
#include "system/helper_program.hpp"

namespace manx::clang {
namespace {

// Each has a value, joined to it or in the next word.
constexpr std::string_view flags_with_value[] = {"-I",       "-iquote", "-isystem", "-idirafter", "-include",
                                                 "-imacros", "-D",      "-U",       "-x"};
constexpr std::string_view processor_flags[] = {
    "-mcpu=", "-march=", "-mabi=", "-mfpu=", "-mfloat-abi=", "--target=", "--sysroot=", "-stdlib="};
constexpr std::string_view dialect_flags[] = {"-ansi",
                                              "-mthumb",
                                              "-marm",
                                              "-m32",
                                              "-m64",
                                              "-mcmse",
                                              "-fshort-enums",
                                              "-fno-short-enums",
                                              "-fshort-wchar",
                                              "-fsigned-char",
                                              "-funsigned-char",
                                              "-ffreestanding",
                                              "-fno-exceptions",
                                              "-fno-rtti",
                                              "-fms-extensions",
                                              "-nostdinc",
                                              "-pthread"};

bool chooses_target(std::string_view flag) {
  return std::ranges::count(dialect_flags, flag) != 0 ||
         std::ranges::any_of(processor_flags,
                             [&](std::string_view start) { return flag.starts_with(start); });
}

// Gives the flags that have several spellings one.
Words respelt(const Words& flags) {
  Words words;
  for (auto flag = flags.begin(); flag != flags.end(); ++flag) {
    if (flag->starts_with("-Wp,")) {
      for (const std::string_view part : split(std::string_view(*flag).substr(4), ","))
        words.emplace_back(part);
    } else if ((*flag == "-target" || *flag == "--sysroot") && flag + 1 != flags.end()) {
      words.push_back((*flag == "-target" ? "--target=" : "--sysroot=") + flag[1]);
      ++flag;
    } else if (*flag != "-Xclang" && *flag != "-include-pch" && *flag != "-mfpu=auto") {
      words.push_back(*flag);
    }
  }
  return words;
}

// A compiler's own headers use its built-in functions. Clang has its own set.
bool is_private_to_compiler(const std::filesystem::path& folder) {
  return exists(folder / "stdarg.h") || folder.filename() == "include-fixed";
}

// Under its own name, it would make the C library's headers use what only GCC has.
constexpr std::string_view release_flag = "-DMANX_GNUC=";

Words ask_compiler(const Words& question) {
  const CapturedRun answer = run_captured(question);
  if (answer.status != 0 || !contains(answer.output, "Target: ")) {
    throw InputError({},
                     fmt::format("{} does not answer as GCC or Clang does:\n{}", question.front(),
                                 abridge(trim(answer.output))),
                     "name the compiler of your build, with flags that it takes");
  }
  Words found{"-nostdinc"};
  bool is_in_search_list = false;
  for (const std::string_view line : split(answer.output, "\n")) {
    const std::vector<std::string_view> words = split(line, " ");
    if (line.starts_with("#include <") || line.starts_with("End of search")) {
      is_in_search_list = line.starts_with('#');
    } else if (is_in_search_list) {
      const std::string folder(trim(line));
      found.insert(found.end(), {"-isystem", is_private_to_compiler(folder) ? MANX_CLANG_HEADERS : folder});
    } else if (words.size() == 2 && words[0] == "Target:") {
      found.push_back(fmt::format("--target={}", words[1]));
    } else if (words.size() == 3 && words[0] == "#define" && words[1] == "__GNUC__") {
      found.push_back(fmt::format("{}{}", release_flag, words[2]));
    } else if (line == "#define __ARM_SIZEOF_MINIMAL_ENUM 1") {
      // GCC does this unasked on bare-metal ARM.
      found.emplace_back("-fshort-enums");
    } else if (words.size() > 2 && words[0] == "#define" && words[1].ends_with("_TYPE__") &&
               contains(words[1], "INT")) {
      // To GCC on ARM an int32_t is a long, and to Clang an int.
      found.push_back(fmt::format("-U{}", words[1]));
      found.push_back(fmt::format("-D{}={}", words[1], std::string_view(words[2].begin(), line.end())));
    }
  }
  return found;
}

}  // namespace

Words reading_flags(const Words& flags) {
  const Words words = respelt(flags);
  Words kept;
  for (auto flag = words.begin(); flag != words.end(); ++flag) {
    const auto* name =
        std::ranges::find_if(flags_with_value, [&](std::string_view it) { return flag->starts_with(it); });
    if (name == std::end(flags_with_value)) {
      if (chooses_target(*flag) || flag->starts_with("-std=") || flag->starts_with("-O"))
        kept.push_back(*flag);
    } else if (*flag != *name || flag + 1 != words.end()) {
      kept.emplace_back(*name);
      kept.push_back(*flag != *name ? flag->substr(name->size()) : *++flag);
    }
  }
  return kept;
}

Words flags_like_compiler(const std::string& compiler, const Words& flags, bool is_cpp) {
  Words question{compiler, "-E", "-dM", "-v", "-x", is_cpp ? "c++" : "c", "/dev/null"};
  std::ranges::copy_if(respelt(flags), std::back_inserter(question), [](const std::string& flag) {
    return chooses_target(flag) || flag.ends_with("specs=nano.specs") ||
           flag.ends_with("specs=picolibc.specs");
  });
  static std::map<Words, Words> answers;
  if (!answers.contains(question)) answers.emplace(question, ask_compiler(question));
  Words all = reading_flags(flags);
  std::ranges::copy(answers[question], std::back_inserter(all));
  return all;
}

int gcc_release_in(const Words& flags) {
  const auto flag =
      std::ranges::find_if(flags, [](const std::string& it) { return it.starts_with(release_flag); });
  return flag == flags.end() ? 0 : std::stoi(flag->substr(release_flag.size()));
}

bool names_header_folder(std::string_view flag) {
  return flag == "-I" || flag == "-iquote" || flag == "-isystem" || flag == "-idirafter";
}

Words header_folders(const Words& flags) {
  Words folders;
  for (size_t index = 1; index < flags.size(); ++index) {
    if (names_header_folder(flags[index - 1])) folders.push_back(flags[index]);
  }
  return folders;
}

}  // namespace manx::clang
