#include "tools/paths/source/compile_commands.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <manx/test.h>

#include "support/error.hpp"
#include "tests/support/command.hpp"
#include "tests/support/paths.hpp"

// In `said`, a bar parts the flags, and ~ is the folder.
TEST_WITH(compile_commands, give_flags, (const char*, command), (const char*, said)) {
  const tests::Scratch scratch;
  const std::string folder = std::filesystem::current_path();
  tests::write_file("outer", "-DA\r\n@inner");
  tests::write_file("inner", "\"-Imy dir\"");
  tests::write_file("ring", "@ring");
  tests::write_file(
      "compile_commands.json",
      fmt::format(R"([{{"directory": "{}", "file": "a.c", "command": {}}}])", folder, manx::quote(command)));
  std::string text;
  try {
    const manx::clang::CompileDatabase database = manx::clang::load_compile_database(".", {});
    text = fmt::format(
        "{}", fmt::join(manx::paths::CompileCommands(database, {}).parsing_of(folder + "/a.c").flags, "|"));
  } catch (const manx::InputError& error) {
    text = error.what();
  }
  if (const size_t at = text.find(folder); at != manx::npos) text.replace(at, folder.size(), "~");
  CHECK(tests::has(text, said));
}
CASE(compile_commands, give_flags, "env -u X DIR=/a /bin/sccache distcc gcc -O2 -Wall -o a.o a.c",
     "-O2|-nostdinc");
CASE(compile_commands, give_flags, "cc @outer -U B", "-D|A|-I|~/my dir|-U|B");
CASE(compile_commands, give_flags, "cc  -DA=\"\\\"a b\\\"\" -I/my\\ dir '' -D'$x'",
     "-D|A=\"a b\"|-I|/my dir|-D|$x");
CASE(compile_commands, give_flags, "cc -Wp,-MD,a.d,-DA -mfpu=auto -I", "-D|A|-nostdinc");
CASE(compile_commands, give_flags, "cc -Xclang -include-pch -Xclang a.pch -Xclang -include -Xclang ring",
     "-include|~/ring|-nostdinc");
CASE(compile_commands, give_flags, "cc @ring", "over 2000 response files");
CASE(compile_commands, give_flags, "cc @gone", "there is no response file @gone");
CASE(compile_commands, give_flags, "true a.c", "true does not answer as GCC or Clang does");
