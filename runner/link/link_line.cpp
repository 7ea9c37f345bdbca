#include "link/link_line.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <map>
#include <set>
#include <utility>

#include "support/compiler_command.hpp"
#include "support/error.hpp"
#include "support/output_file.hpp"
#include "support/text.hpp"
#include "support/text_file.hpp"

namespace manx::linking {
namespace {

namespace fs = std::filesystem;

constexpr size_t most_plain_arguments = 8;

bool is_program(const std::string& word) {
  return !word.starts_with('-') && !word.starts_with('@') &&
         !contains(" .o .obj .a .so .c .cpp .cc .cxx .s .S ",
                   ' ' + fs::path(word).extension().string() + ' ');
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

LinkLine::LinkLine(const Words& command) {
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
  const fs::path folder = fs::path(output_ + ".fakes") / std::to_string(++files_made_);
  fs::create_directories(folder);
  const fs::path path = folder / fs::path(like).filename();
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
  const std::string path = new_path("words");
  write_whole_file(path, text);
  return '@' + path;
}

const std::string& LinkLine::ask_driver(const std::string& question) {
  std::string& answer = answers_[question];
  if (answer.empty()) {
    Words command = compiler_;
    command.push_back(question);
    answer = trim(run_captured(command).output);
  }
  return answer;
}

// A cross toolchain's nm and ar do not find GCC's plug-in by themselves.
std::string LinkLine::plugin_option() {
  return "--plugin=" + ask_driver("-print-file-name=liblto_plugin.so");
}

std::string LinkLine::list_symbols(const ObjectFile& object) {
  Words arguments{"--portability", extract(object)};
  if (!object.bytes.starts_with("BC")) arguments.push_back(plugin_option());
  return run_tool("nm", arguments);
}

std::string LinkLine::preprocess(std::string_view text) {
  const std::string path = new_path("question.c");
  write_whole_file(path, text);
  Words command = compiler_;
  command.insert(command.end(), {"-E", "-P", "-x", "c", path});
  return run_captured(command).output;
}

std::string LinkLine::run_tool(const std::string& name, const Words& arguments) {
  const std::string& tool = ask_driver("-print-prog-name=" + name);
  Words command = arguments.size() > most_plain_arguments ? Words{response_file(arguments)} : arguments;
  command.insert(command.begin(), tool);
  CapturedRun done = run_captured(command);
  if (done.status != 0) {
    throw InputError({}, fmt::format("{} failed: {}", tool, trim(done.output)),
                     "install the binutils of this toolchain, which fakes need");
  }
  return std::move(done.output);
}

void LinkLine::replace_input(const std::string& path, const std::string& copy) {
  originals_[copy] = original(path);
  std::ranges::replace(arguments_, std::string(path), copy);
}

std::string LinkLine::extract(const ObjectFile& object) {
  if (object.member.empty()) return object.path;
  std::string path = new_path(object.member);
  write_whole_file(path, object.bytes);
  return path;
}

// objcopy could edit a whole archive, but not one that also has members for link-time optimisation.
void LinkLine::replace_member(std::string archive, const ObjectFile& object, const std::string& edited) {
  if (!originals_.contains(archive)) {
    const std::string copy = new_path(archive);
    fs::copy_file(archive, copy);
    fs::permissions(copy, fs::perms::owner_write, fs::perm_options::add);
    replace_input(std::exchange(archive, copy), copy);
  }
  if (object.occurrence != 1)
    run_tool("ar", {"dN", std::to_string(object.occurrence), archive, object.member});
  Words arguments{object.occurrence == 1 ? "rs" : "qs", archive, edited};
  const auto is_from_gcc = [](auto /*member*/, std::string_view bytes) {
    return contains(bytes, ".gnu.lto_");
  };
  if (!read_objects(archive, is_from_gcc).empty()) arguments.insert(arguments.begin() + 1, plugin_option());
  run_tool("ar", arguments);
}

void LinkLine::edit(const ObjectFile& object, const Words& edits) {
  const auto word = std::ranges::find_if(
      arguments_, [&](const std::string& any) { return original(any) == original(object.path); });
  const bool is_named = word != arguments_.end();
  const std::string edited = new_path(object.member.empty() ? object.path : object.member);
  Words arguments = edits;
  arguments.insert(arguments.end(), {is_named && object.member.empty() ? *word : extract(object), edited});
  run_tool("objcopy", arguments);
  if (!is_named) {
    // It came through -l or a thin archive. It is known to be needed, so it becomes a word of its own.
    const auto is_library = [](const std::string& any) {
      return any.starts_with("-l") || any.ends_with(".a");
    };
    arguments_.insert(std::ranges::find_if(arguments_, is_library), edited);
    originals_[edited] = title_of(object);
  } else if (object.member.empty()) {
    replace_input(*word, edited);
  } else {
    replace_member(*word, object, edited);
  }
}

std::string LinkLine::title_of(const ObjectFile& object) const {
  return original(object.path) + (object.member.empty() ? "" : '(' + object.member + ')');
}

std::string LinkLine::original(const std::string& path) const {
  const auto found = originals_.find(path);
  return found != originals_.end() ? found->second : path;
}

CapturedRun LinkLine::run(const Words& last_arguments) {
  Words arguments = arguments_;
  arguments.insert(arguments.end(), last_arguments.begin(), last_arguments.end());
  Words command = driver_;
  command.push_back(response_file(arguments));
  return run_captured(command);
}

CapturedRun LinkLine::link() { return run({"-o", output_}); }

std::vector<ObjectFile> LinkLine::try_out(std::string& image) {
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
    if (taken.size() != before || !fs::is_regular_file(file.first, missing)) continue;
    // A thin archive only names its members.
    for (const std::string& member : file.second) {
      if (member.empty()) continue;
      std::vector<ObjectFile> objects =
          read_objects(fs::path(file.first).parent_path() / member, [](auto... /*any*/) { return true; });
      if (objects.empty()) {
        throw InputError({file.first},
                         fmt::format("Manx cannot read its member {}, so fakes cannot be checked", member),
                         "link an ordinary archive of ELF objects");
      }
      taken.push_back(std::move(objects.front()));
    }
  }
  return taken;
}

}  // namespace manx::linking
