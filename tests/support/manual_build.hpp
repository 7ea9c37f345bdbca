// manual_build.hpp: compiles and links small programs with plain commands, as a Makefile does.
#pragma once
#include <manx/test.h>

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "support/text.hpp"
#include "tests/support/builds.hpp"
#include "tests/support/report.hpp"

namespace tests::manual_build {

inline const std::string fake_header = "#include <manx/fake.h>\n";
inline const std::string faking_test =
    fake_header +
    "int ready(void);\nint poll_once(void);\nFAKE(int, ready);\n"
    "TEST(a, b) { FAKE_RETURNS(ready, 41); CHECK_EQ(poll_once(), 42); CHECK_EQ(FAKE_REAL(ready)(), 1); }\n";
inline const std::string real_function = "int ready(void) { return 1; }\n";
inline const std::string caller = "int ready(void);\nint poll_once(void) { return ready() + 1; }\n";
inline const std::string hook_test = fake_header +
                                     "void hook(void);\nint poll_once(void);\nFAKE(void, hook);\n"
                                     "TEST(a, b) { poll_once(); CHECK_EQ(FAKE_CALLS(hook), 1); }\n";
inline const std::string hook_caller = "int poll_once(void) { hook(); return 1; }\n";

inline Words words_of(std::string_view text) {
  const std::vector<std::string_view> parts = manx::split(text, " ");
  return {parts.begin(), parts.end()};
}

inline Outcome try_compiling(const std::string& file, const std::string& text, const std::string& command) {
  return run(words_of(command) + Words{"-I", installed_prefix() / "include", "-c", write_file(file, text)});
}

inline std::string compile(const std::string& file, const std::string& text,
                           const std::string& command = "gcc -g") {
  REQUIRE_EQ(try_compiling(file, text, command).output, "");
  return Path(file).filename().replace_extension(".o");
}

// The image has a command's name, which must not confuse the command line.
inline Outcome link(const Words& inputs, const std::string& command = "gcc") {
  return call_manx(Words{"link", "--"} + words_of(command) + Words{"-Wl,--gc-sections", "-o", "run"} +
                   target_objects() + inputs);
}

inline void check_passes(const Outcome& linked) {
  REQUIRE_EQ(linked.output, "");
  CHECK_EQ(manx_run({"run"}).verdicts(), "pass");
}

inline void check_refused(const Outcome& linked, const std::string& message) {
  CHECK_NE(linked.status, 0);
  CHECK(has(linked.output, message));
  CHECK_FALSE(std::filesystem::exists("run"));
}

}  // namespace tests::manual_build
