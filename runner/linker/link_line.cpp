#include "linker/link_line.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <map>
#include <set>
#include <utility>

#include "linker/compiler_command.hpp"
#include "support/error.hpp"
#include "support/text.hpp"
#include "system/output_file.hpp"
#include "system/text_file.hpp"

namespace manx::linking {
namespace {

namespace fs = std::filesystem;

constexpr size_t max_plain_arguments = 8;

bool is_program(const std::string& word) {
  return !word.starts_with('-') && !word.starts_with('@') && !is_source_file(word) &&
         !contains(" .o .obj .a .so ", ' ' + fs::path(word).extension().string() + ' ');
}

bool is_thin_archive(const std::string& path) {
  std::error_code missing;
  std::string mark;
  if (fs::is_regular_file(path, missing)) std::ifstream(path).read(mark.assign(8, ' ').data(), 8);
  return mark == "!<thin>\n";
}

bool has_code_for_lto(const std::string& path) {
  return !read_objects(path, [](auto /*member*/, std::string_view bytes) {
            return has_text(bytes, ".gnu.lto_");
          }).empty();
}

std::string key_of_copy(const ObjectFile& copy) {
  return fmt::format("{} {}", copy.file_name(), std::hash<std::string>()(copy.bytes));
}

// GNU ld writes "(archive)member", and the others "archive(member)".
std::pair<std::string, std::string> file_and_member(std::string_view line) {
  if (line.starts_with("trace: ")) line.remove_prefix(7);
  std::error_code missing;
  if (fs::exists(line, missing)) return {std::string(line), ""};
  if (const size_t close = line.rfind(')'); line.starts_with('(') && close != std::string_view::npos)
    return {std::string(line.substr(1, close - 1)), std::string(line.substr(close + 1))};
  const size_t open = line.rfind('(');
  if (open == std::string_view::npos || !line.ends_with(')')) return {};
  return {std::string(line.substr(0, open)), std::string(line.substr(open + 1, line.size() - open - 2))};
}

}  // namespace

LinkLine::LinkLine(const Words& command, std::string spare_objcopy)
    : spare_objcopy_(std::move(spare_objcopy)) {
  const auto compiler = command.begin() + static_cast<std::ptrdiff_t>(place_of_compiler(command));
  const auto first_argument = std::find_if_not(compiler + 1, command.end(), is_program);
  driver_.assign(command.begin(), first_argument);
  compiler_.assign(compiler, first_argument);
  const Words words = with_response_files({first_argument, command.end()}, "");
  for (auto word = words.begin(); word != words.end(); ++word) {
    if (*word == "-o" && word + 1 != words.end()) {
      output_ = *++word;
    } else if (word->starts_with("-o") && word->size() > 2) {
      output_ = word->substr(2);
    } else {
      if (word->starts_with("--target=")) compiler_.push_back(*word);
      arguments_.push_back(*word);
    }
  }
  arguments_ = with_plain_inputs(arguments_);
  for (const std::string& input : inputs()) {
    if (is_thin_archive(input)) expand_thin_archive(input);
  }
}

// A thin archive only names its members.
void LinkLine::expand_thin_archive(const std::string& archive) {
  const std::string copy = new_path(archive);
  const std::string members = run_tool("ar", {"t", archive});
  Words arguments{"qc", copy};
  for (const std::string_view member : split(members, "\n")) arguments.emplace_back(member);
  run_archiver(arguments, std::any_of(arguments.begin() + 2, arguments.end(), has_code_for_lto));
  replace_input(archive, copy);
}

bool LinkLine::names(const std::string& path) const {
  return std::ranges::find(arguments_, path) != arguments_.end();
}

Words LinkLine::inputs() const {
  Words inputs;
  std::set<std::string_view> seen;
  for (const std::string& word : arguments_) {
    if (!word.starts_with('-') && seen.insert(word).second) inputs.push_back(word);
  }
  return inputs;
}

void LinkLine::add_option(std::string word) { arguments_.insert(arguments_.begin(), std::move(word)); }

std::string LinkLine::new_path(const std::string& like) {
  const fs::path place = fs::path(folder()) / std::to_string(++files_made_);
  fs::create_directories(place);
  const fs::path path = place / fs::path(like).filename();
  fs::remove(path);
  return path;
}

// A header may have thousands of functions, which no command line holds.
std::string LinkLine::response_file(const Words& words) {
  std::string text;
  for (const std::string& word : words) {
    for (const char c : word) text += is_word_byte(c) ? std::string{c} : std::string{'\\', c};
    text += word.empty() ? "''\n" : "\n";
  }
  return '@' + write_copy("words", text);
}

const std::string& LinkLine::query_driver(const std::string& query) {
  std::string& answer = query_results_[query];
  if (answer.empty()) {
    Words command = compiler_;
    command.push_back(query);
    answer = trim(run_captured(command).output);
  }
  return answer;
}

// A cross toolchain's ar does not find GCC's plug-in by itself.
void LinkLine::run_archiver(Words arguments, bool needs_plugin) {
  if (needs_plugin)
    arguments.insert(arguments.begin() + 1, "--plugin=" + query_driver("-print-file-name=liblto_plugin.so"));
  run_tool("ar", arguments);
}

std::string LinkLine::run_tool(const std::string& name, const Words& arguments) {
  const std::string& tool = query_driver("-print-prog-name=" + name);
  Words command = arguments.size() > max_plain_arguments ? Words{response_file(arguments)} : arguments;
  command.insert(command.begin(), tool);
  CapturedRun done = run_captured(command);
  if (done.status != 0 && name == "objcopy" && !spare_objcopy_.empty()) {
    command[0] = spare_objcopy_;
    done = run_captured(command);
  }
  if (done.status != 0) {
    throw InputError({}, fmt::format("{} failed: {}", command[0], trim(done.output)),
                     "install the binutils of this toolchain, which fakes need");
  }
  return std::move(done.output);
}

void LinkLine::replace_input(const std::string& path, const std::string& copy) {
  original_paths_[copy] = original_path(path);
  std::ranges::replace(arguments_, std::string(path), copy);
}

std::string LinkLine::write_copy(const std::string& name, std::string_view bytes) {
  std::string path = new_path(name);
  write_whole_file(path, bytes);
  return path;
}

void LinkLine::extract_member(const ObjectFile& member) {
  originals_.emplace(key_of_copy(member), original_of(member));
  const std::string copy = write_copy(member.member, member.bytes);
  arguments_.insert(std::ranges::find(arguments_, member.path), copy);
}

Words LinkLine::compile_source(const std::string& source, const std::string& object) {
  Words words = compiler_;
  for (const std::string& word : arguments_) {
    // The other words are options, or their values.
    const bool is_input =
        word != source && (is_source_file(word) || (!word.starts_with('-') && !is_program(word)));
    if (!is_input && !word.starts_with("-Wl,")) words.push_back(word);
  }
  words.insert(words.end(), {"-c", "-Wno-unused-command-line-argument"});
  Words command = words;
  command.insert(command.end(), {"-o", object});
  if (const CapturedRun run = run_captured(command); run.status != 0)
    throw InputError({source}, "it does not compile:\n" + std::string(trim(run.output)),
                     "compile it with -c, and link the object");
  std::ranges::replace(arguments_, source, object);
  return words;
}

// objcopy could edit a whole archive, but not one that also has members for link-time optimisation.
void LinkLine::replace_member(std::string archive, const ObjectFile& object, const std::string& edited) {
  if (!original_paths_.contains(archive)) {
    const std::string copy = new_path(archive);
    fs::copy_file(archive, copy);
    fs::permissions(copy, fs::perms::owner_write, fs::perm_options::add);
    replace_input(std::exchange(archive, copy), copy);
  }
  if (object.occurrence != 1)
    run_tool("ar", {"dN", std::to_string(object.occurrence), archive, object.member});
  // With an s, q would replace the first member of that name.
  run_archiver({object.occurrence == 1 ? "rs" : "q", archive, edited}, has_code_for_lto(archive));
}

void LinkLine::replace(const ObjectFile& object, const ObjectFile& content, const Words& edits) {
  const std::string edited = write_copy(object.file_name(), content.bytes);
  if (!edits.empty()) {
    Words arguments = edits;
    arguments.push_back(edited);
    run_tool("objcopy", arguments);
  }
  originals_.emplace(key_of_copy(read_objects(edited).at(0)), original_of(object));

  const auto word = std::ranges::find_if(
      arguments_, [&](const std::string& any) { return original_path(any) == original_path(object.path); });
  if (word == arguments_.end()) {
    // The linker found it by itself. It is known to be needed, so it becomes a word of its own.
    const auto is_library = [](const std::string& any) {
      return any.starts_with("-l") || any.ends_with(".a");
    };
    arguments_.insert(std::ranges::find_if(arguments_, is_library), edited);
  } else if (object.member.empty()) {
    replace_input(*word, edited);
  } else {
    replace_member(*word, object, edited);
  }
}

ObjectFile LinkLine::original_of(const ObjectFile& object) const {
  if (const auto found = originals_.find(key_of_copy(object)); found != originals_.end())
    return found->second;
  ObjectFile original = object;
  original.path = original_path(object.path);
  return original;
}

std::string display_name(const ObjectFile& object) {
  return object.path + (object.member.empty() ? "" : '(' + object.member + ')');
}

std::string LinkLine::original_path(const std::string& path) const {
  const auto found = original_paths_.find(path);
  return found != original_paths_.end() ? found->second : path;
}

CapturedRun LinkLine::run(const Words& last_arguments) {
  Words arguments = arguments_;
  arguments.insert(arguments.end(), last_arguments.begin(), last_arguments.end());
  Words command = driver_;
  command.push_back(response_file(arguments));
  return run_captured(command);
}

CapturedRun LinkLine::link() { return run({"-o", output_}); }

std::vector<ObjectFile> LinkLine::trial_link(std::string& image) {
  image = new_path("trial");
  const CapturedRun trial = run({"-Wl,--trace,--trace", "-o", image});
  std::vector<ObjectFile> taken;
  if (trial.status != 0) return taken;
  std::map<std::string, std::set<std::string, std::less<>>> members;
  for (const std::string_view line : split(trial.output, "\n")) {
    auto [file, member] = file_and_member(line);
    members[file].insert(std::move(member));
  }
  std::error_code missing;
  for (const auto& file : members) {
    const auto was_taken = [&](std::string_view member, std::string_view /*bytes*/) {
      return file.second.contains(member);
    };
    const size_t before = taken.size();
    std::ranges::move(read_objects(file.first, was_taken), std::back_inserter(taken));
    if (taken.size() == before && !file.second.contains("") && fs::is_regular_file(file.first, missing)) {
      throw InputError({file.first}, "Manx cannot read this library's members, so fakes cannot be checked",
                       "link an archive of ELF objects, by its path");
    }
  }
  return taken;
}

}  // namespace manx::linking
