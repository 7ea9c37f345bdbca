#include "tools/ceedling/project/flags.hpp"

#include <algorithm>
#include <cctype>
#include <filesystem>

#include "support/text.hpp"
#include "tools/ceedling/project/expansion.hpp"
#include "tools/ceedling/project/file_finder.hpp"

namespace manx::ceedling {
namespace {

namespace fs = std::filesystem;

void add_words(Words& words, const std::string& command, const Setting& origin) {
  std::ranges::copy(shell_words(command, origin), std::back_inserter(words));
}

// A part of the test file's path, with * for any text, or a /regular expression/.
bool matches_test(const Setting& matcher, const std::string& test) {
  const std::string path = fs::path(test).lexically_relative(fs::current_path());
  const std::string key(trim(matcher.key));
  if (key.size() > 2 && key.starts_with('/') && key.ends_with('/') &&
      std::regex_search(path, ruby_regex(key.substr(1, key.size() - 2), matcher)))
    return true;
  size_t at = 0;
  for (const std::string_view part : split(key, "*")) {
    if ((at = path.find(part, at)) == npos) return false;
    at += part.size();
  }
  return true;
}

// Since 1.0, each matcher that fits the test file counts, for all the files of its program.
std::vector<const Setting*> values_for_test(const Setting& setting, const std::string& test) {
  if (setting.kind != Setting::Kind::map) return setting.leaves();
  std::vector<const Setting*> values;
  for (const Setting& matcher : setting.items) {
    if (matches_test(matcher, test)) std::ranges::copy(matcher.leaves(), std::back_inserter(values));
  }
  return values;
}

// Before, one matcher counted for each file: its name, or else a regular expression, or else the wildcard.
std::vector<const Setting*> values_for_file(const Setting& setting, const std::string& file) {
  if (setting.kind != Setting::Kind::map) return setting.leaves();
  const std::string stem = fs::path(file).stem();
  if (setting[stem]) return setting[stem].leaves();
  for (const Setting& matcher : setting.items) {
    if (matcher.key != "*" && matcher.key != ".*" && std::regex_match(stem, ruby_regex(matcher.key, matcher)))
      return matcher.leaves();
  }
  return (setting["*"] ? setting["*"] : setting[".*"]).leaves();
}

void add_flags(Words& words, const Project& project, const char* operation, const std::string& test,
               const std::string& file) {
  const Setting& setting = project.settings["flags"]["test"][operation];
  const bool is_old = project.release == Release::v0_31;
  // Ceedling's shell has no arguments, and wordexp would take this program's.
  static const std::regex argument(R"(\$\{\d\})");
  for (const Setting* flag : is_old ? values_for_file(setting, file) : values_for_test(setting, test))
    add_words(words, std::regex_replace(expanded(*flag), argument, ""), *flag);
}

std::string macro_for_test(const std::string& test, Release release) {
  std::string name = fs::path(test).stem();
  for (char& c : name)
    c = is_word_byte(c) ? static_cast<char>(std::toupper(static_cast<unsigned char>(c))) : '_';
  if (release == Release::v0_31) return name;
  return (name.starts_with('_') ? "" : "_") + name + (name.ends_with('_') ? "" : "_");
}

void add_defines(Words& words, const Project& project, const std::string& test) {
  const Setting& settings = project.settings;
  const bool is_old = project.release == Release::v0_31;
  if (settings["defines"]["use_test_definition"].is_true())
    words.push_back("-D" + macro_for_test(test, project.release));
  std::vector<const Setting*> defines = values_for_test(settings["defines"]["test"], test);
  for (const Setting& entry : settings["defines"].entries()) {
    if (is_old && lower_case(entry.key) == lower_case(fs::path(test).stem().string()))
      defines = entry.leaves();
  }
  for (const char* library : {"unity", "cmock", "cexception"})
    std::ranges::copy(settings[library]["defines"].leaves(), std::back_inserter(defines));
  for (const Setting* define : defines)
    add_words(words, is_old ? "-D" + expanded(*define) : "-D\"" + expanded(*define) + '"', *define);
}

bool has_place_for_defines(const Setting& arguments) {
  return contains(arguments.value, "${6}") || contains(arguments.value, "COLLECTION_DEFINES_") ||
         std::ranges::any_of(arguments.items, has_place_for_defines);
}

// Without the inputs, outputs, folders and defines, which Ceedling fills in and CMake knows.
void add_tool_arguments(Words& words, const Project& project, const std::string& tool) {
  std::vector<const Setting*> arguments = project.settings["tools"][tool]["arguments"].leaves();
  std::ranges::copy(project.settings["tools_" + tool]["arguments"].leaves(), std::back_inserter(arguments));
  Words found;
  for (const Setting* argument : arguments) {
    if (argument->kind != Setting::Kind::map) {
      add_words(found, replaced(expanded(*argument), "${", "\\${"), *argument);
      continue;
    }
    for (const Setting& entry : argument->items) {
      for (const std::string& name : entry.texts()) {
        if (!name.starts_with("COLLECTION_PATHS_") && !name.starts_with("COLLECTION_DEFINES_"))
          entry.refuse("Manx cannot fill in " + abridge(name), "write its values as arguments of their own");
      }
    }
  }
  for (auto word = found.begin(); word != found.end(); ++word) {
    const bool takes_placeholder = word->starts_with('-') && word + 1 != found.end() &&
                                   word[1].starts_with("${") &&
                                   contains(" -o -MF -MT -I -D -L ", ' ' + *word + ' ');
    if (!contains(*word, "${") && !takes_placeholder && *word != "-c" && *word != "-MMD" && *word != "-MD")
      words.push_back(*word);
  }
}

Words with_full_paths(Words words) {
  const auto exists = [](const std::string& path) {
    std::error_code missing;
    return !path.empty() && fs::exists(path, missing);
  };
  std::string earlier;
  for (std::string& word : words) {
    const bool is_name = contains(" -D -U -l -x -u -e ", ' ' + earlier + ' ');
    earlier = word;
    if (is_name) continue;
    for (const std::string start :
         {"", "-I", "-L", "-T", "-B", "@", "-include", "-imacros", "-isystem", "-iquote", "-idirafter",
          "--include=", "-Wl,-T,", "-Wl,-T", "-Wl,-rpath,", "-Wl,-rpath="}) {
      if (!word.starts_with(start) || !exists(word.substr(start.size()))) continue;
      word = start + full_path(word.substr(start.size()));
      break;
    }
  }
  return words;
}

}  // namespace

Words compile_flags(const Project& project, const std::string& test, const std::string& source) {
  Words words;
  add_flags(words, project, "compile", test, source);
  const Setting& own_command = project.settings["tools"]["test_compiler"]["arguments"];
  if (!own_command || has_place_for_defines(own_command)) add_defines(words, project, test);
  if (!own_command) words.emplace_back("-DGNU_COMPILER");
  add_tool_arguments(words, project, "test_compiler");
  return with_full_paths(words);
}

Words link_flags(const Project& project, const std::string& test) {
  Words words;
  add_flags(words, project, "link", test, test);
  for (const std::string& folder : project.library_folders) words.push_back("-L" + folder);
  const Setting& libraries = project.settings["libraries"];
  for (const char* kind : {"test", "system"}) {
    for (const Setting* name : libraries[kind].leaves())
      add_words(words, replaced(libraries["flag"].text("-l${1}"), "${1}", expanded(*name)), *name);
  }
  add_tool_arguments(words, project, "test_linker");
  return with_full_paths(words);
}

}  // namespace manx::ceedling
