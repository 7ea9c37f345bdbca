#include "frameworks/unity/link_inputs.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <filesystem>
#include <set>

#include "support/error.hpp"
#include "support/text.hpp"
#include "system/helper_program.hpp"

namespace manx::unity {
namespace {

// Asking nm takes time, and an object's bytes hold the names of its symbols.
bool may_matter(std::string_view bytes) {
  const auto has = [&](std::string_view part) { return contains(bytes, part); };
  return std::ranges::any_of(std::array{"main", "Unity", "manx_unity_", "_or_stop", "_Verify", "Throw"},
                             has) &&
         std::ranges::none_of(std::array{"manx_core_serve", "manx_board_start"}, has);
}

// Only nm knows the symbols of an object for link-time optimisation.
std::string list_symbols(const linking::ObjectFile& object, const std::string& compiler,
                         ScratchFolder& scratch) {
  const auto ask = [&](const char* question) {
    return std::string(trim(run_captured({compiler, question}).output));
  };
  linking::Words command{ask("-print-prog-name=nm"), "--portability",
                         scratch.write("intermediate.o", object.bytes)};
  if (!object.bytes.starts_with("BC")) {
    command.push_back("--plugin=" + ask("-print-file-name=liblto_plugin.so"));
  } else if (const std::string own = ask("-print-prog-name=llvm-nm"); contains(own, "/")) {
    command[0] = own;
  }
  CapturedRun run = run_captured(command);
  if (run.status != 0) {
    throw InputError({object.path}, "nm cannot read its symbols: " + run.output, "compile it with -fno-lto");
  }
  return std::move(run.output);
}

// Each line of nm's is "name type ...".
void add_symbols(linking::ObjectFile& object, std::string_view listing) {
  for (const std::string_view line : split(listing, "\n")) {
    const std::vector<std::string_view> words = split(line, " ");
    if (words.size() < 2 || words[1].size() != 1) continue;
    const char type = words[1][0];
    if (std::isupper(static_cast<unsigned char>(type)) == 0) continue;
    object.globals.emplace(words[0], object.symbols.size());
    object.symbols.push_back({.name = std::string(words[0]),
                              .section = type == 'U' ? "" : "*",
                              .is_function = type == 'T' || type == 'W'});
  }
}

}  // namespace

std::vector<linking::ObjectFile> read_link_inputs(const linking::LinkLine& line, ScratchFolder& scratch) {
  std::vector<linking::ObjectFile> objects;
  std::set<std::filesystem::path> seen;
  for (const std::string& path : line.inputs()) {
    if (!seen.insert(std::filesystem::absolute(path).lexically_normal()).second) continue;
    for (linking::ObjectFile& object : linking::read_objects(path, [](auto...) { return true; })) {
      if (object.kind == linking::ObjectFile::Kind::intermediate && may_matter(object.bytes))
        add_symbols(object, list_symbols(object, line.compiler().front(), scratch));
      objects.push_back(std::move(object));
    }
  }
  return objects;
}

}  // namespace manx::unity
