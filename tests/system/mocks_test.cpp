// Expectations, faked methods and static functions, in C and C++, on the PC and on ARM.
#include <fmt/format.h>

#include <algorithm>

#include "tests/support/expectations.hpp"
#include "tests/support/manual_build.hpp"

using namespace tests;
using namespace tests::manual_build;

namespace {

void check_mocks(const Build& build) {
  for (const char* name : {"mocks_in_c", "mocks_in_cpp"})
    check_fixture(build_image("tests/fakes_fixtures", name, build));
}

const std::string mock_header = "#include <manx/mock.h>\n";

std::string static_test(const std::string& declaration) {
  return mock_header + declaration +
         "\nint level(void);\nint other(void);\nTEST(a, b) { CHECK_EQ(level(), 0); CHECK_EQ(other(), 7); }\n";
}
const std::string level_source = "static int raw(int x) { return x; }\nint level(void) { return raw(5); }\n";
const std::string other_source = "static int raw(void) { return 7; }\nint other(void) { return raw(); }\n";

}  // namespace

TEST(mocks, on_the_pc, "@quick") { check_mocks({}); }
TEST(mocks, on_cortex_m3) { check_mocks({"qemu-m3", "-Os"}); }
TEST(mocks, with_clang_optimising, "@flags") { check_mocks({"pc", "-O2", "clang"}); }

TEST_WITH(mocks, refuse_at_compile_time, (const char*, statement), (const char*, message)) {
  const Scratch scratch;
  const std::string text = fmt::format(
      "{}int f(int a, const char* b, short* c);\nFAKE(int, f, (int, a), (const char*, b), (short*, c));\nint "
      "numbers[2];\nTEST(a, b) {{ {}; }}\n",
      mock_header, statement);
  for (const char* language : {"c", "c++"})
    CHECK(has(try_compiling("a.c", text, fmt::format("gcc -fsyntax-only -x {}", language)).output, message));
}
CASE(mocks, refuse_at_compile_time, "FAKE_EXPECT(f, (1, ARG_ANY))", "one argument for each parameter");
CASE(mocks, refuse_at_compile_time, "FAKE_ALLOW(f, TIMES(2))", "given_twice");
CASE(mocks, refuse_at_compile_time, "FAKE_EXPECT(f, WRITES(b, 1))", "pointer to const");
CASE(mocks, refuse_at_compile_time, "FAKE_EXPECT(f, (1, ARG_NE(\"x\"), ARG_ARRAY(numbers, 2)))", "no number");
CASE(mocks, refuse_at_compile_time, "FAKE_EXPECT(f, WRITES_ARRAY(c, numbers, 2))",
     "the type that the parameter");

TEST_WITH(mocks, refuse_a_value_that_the_compiler_would_change, (const char*, compiler)) {
  const Scratch scratch;
  std::string text = mock_header + R"(typedef struct { uint8_t a; int b : 3; } S;
S f(S s, S* out, int64_t wide), make(uint8_t a);
FAKE(S, f, (S, s), (S*, out), (int64_t, wide));
void test(int i, uint8_t small, double real) {
FAKE_EXPECT(f, (ARG_EQ({small, 1}), ARG_POINTS_TO(make(i)), 1e2), RETURNS({1, 2}, {3, 0}));
FAKE_EXPECT(f, WRITES(out, {small, -1}), RETURNS(make(i)));
)";
  Words refused{"FAKE_EXPECT(f, (ARG_EQ({300, 0}), 0, 0))", "FAKE_EXPECT(f, (ARG_EQ({i, 0}), 0, 0))",
                "FAKE_EXPECT(f, WRITES(out, {2.5, 0}))",
                "FAKE_EXPECT(f, (ARG_ANY, ARG_POINTS_TO({0, 9}), 0))",
                "FAKE_EXPECT(f, RETURNS({1, 0}, {i, 0}))"};
  // Elsewhere these fail as the test runs.
  if (manx::contains(compiler, "arm"))
    refused = refused + Words{"FAKE_EXPECT(f, (ARG_ANY, 0, 2.5))", "FAKE_EXPECT(f, (ARG_ANY, 0, real))"};
  const std::string command = fmt::format("env LC_ALL=C {} -fsyntax-only", compiler);
  const Outcome accepted = try_compiling("a.c", text + "}\n", command);
  CHECK_EQ(accepted.output, "");
  for (const std::string& statement : refused) text += statement + ";\n";
  const std::string output = try_compiling("a.c", text + "}\n", command).output;
  for (size_t line = 8; line != 8 + refused.size(); ++line) CHECK(has(output, fmt::format("a.c:{}:", line)));
  CHECK_EQ(std::ranges::count_if(manx::split(output, "\n"),
                                 [](std::string_view line) { return manx::contains(line, ": error: "); }),
           refused.size());
}
CASE(mocks, refuse_a_value_that_the_compiler_would_change, "gcc");
CASE(mocks, refuse_a_value_that_the_compiler_would_change, "g++");
CASE(mocks, refuse_a_value_that_the_compiler_would_change, "arm-none-eabi-gcc");

TEST(mocks, take_only_its_own_values_for_an_enum_of_cpp) {
  const Scratch scratch;
  const std::string text =
      mock_header +
      "enum Mode : char { slow };\nenum Other { far = 256 };\nMode f(Mode mode);\nFAKE(Mode, f, (Mode, "
      "mode));\n"
      "TEST(a, b) {\nFAKE_EXPECT(f, (256));\nFAKE_EXPECT(f, (far));\nFAKE_EXPECT(f, RETURNS(0.5));\n}\n";
  const std::string output = try_compiling("a.cpp", text, "env LC_ALL=C g++ -fsyntax-only").output;
  for (const char* type : {"int", "Other", "double"}) CHECK(has(output, fmt::format("'{}' to ", type)));
}

TEST(mocks, take_no_room_in_an_image_without_them) {
  const std::string symbols = must_run({"nm", build_image("tests/fakes_fixtures", "in_c", {})});
  CHECK(has(symbols, "manx_fake_enter"));
  CHECK_FALSE(manx::contains(symbols, "manx_mock_") || manx::contains(symbols, "manx_match_"));
}

TEST_WITH(static_functions, are_told_apart_by_their_file, (const char*, compiler)) {
  const Scratch scratch;
  check_passes(link({compile("a.c", static_test("FAKE_STATIC(\"level.c\", int, raw, (int, x));"), compiler),
                     compile("level.c", level_source, compiler), compile("other.c", other_source, compiler)},
                    "g++"));
}
CASE(static_functions, are_told_apart_by_their_file, "gcc -g -O2");
CASE(static_functions, are_told_apart_by_their_file, "g++ -g -O2");

TEST(static_functions, that_cannot_be_reached_refuse_the_link) {
  const Scratch scratch;
  const Words objects{"a.o", compile("level.c", level_source, "gcc -g -O2"),
                      compile("other.c", other_source)};
  compile("a.c", static_test("FAKE_STATIC(\"level.c\", int, rw, (int, x));"));
  check_refused(link(objects), "no file of the image has a static rw from level.c");
  compile("a.c", static_test("DECLARE_STATIC(\"level.c\", int, raw, (float, x));"));
  check_refused(link(objects), "raw is int32(int32), but a.o has it as int32(float32)");
  compile("a.c", static_test("FAKE_STATIC(\"level.c\", int, raw, (int, x));"));
  std::filesystem::remove("level.c");
  check_refused(link(objects), "must be compiled again to reach its static raw");
}

TEST(static_functions, lose_no_call_to_an_attribute) {
  const Scratch scratch;
  const std::string test = compile("a.c", mock_header +
                                              "FAKE_STATIC(\"poll.c\", int, peek);\nvoid "
                                              "poll(void);\nTEST(a, b) { FAKE_EXPECT(peek); poll(); }\n");
  const std::string code = " static int peek(void) { return 1; }\nvoid poll(void) { peek(); }\n";
  check_passes(link({test, compile("poll.c", "__attribute__((const))" + code, "gcc -g -O2")}));
  for (const char* start : {"[[gnu::const]]", "#pragma GCC optimize(\"O2\")\n"})
    check_refused(link({test, compile("poll.c", start + code)}), "may have removed a call of peek");
}

TEST(static_functions, of_a_header_may_hide_in_a_prebuilt_library) {
  const Scratch scratch;
  write_file("raw.h", "static inline int raw(int x) { return x; }\n");
  const std::string level = compile("level.c", "#include \"raw.h\"\nint level(void) { return raw(5); }\n");
  const auto link_with = [&](const std::string& code, const std::string& compiler) {
    must_run({"ar", "rcs", "libvendor.a", compile("other.c", code, compiler)});
    std::filesystem::remove("other.c");
    return link({"a.o", level, "libvendor.a"});
  };
  const std::string fake = "FAKE_STATIC(\"raw.h\", int, raw, (int, x));";
  const std::string user = "#include \"raw.h\"\nint other(void) { return raw(7); }\n";
  compile("a.c", static_test(fake));
  check_refused(link_with(user, "gcc -O2"), "may have its own copy of the static raw");
  check_passes(link_with("int other(void) { return 7; }\n", "gcc -g -O2"));
  must_run({"gcc", "-g", "-O2", "-fPIC", "-shared", write_file("shared.c", user), "-o", "libshared.so"});
  check_refused(link({"a.o", level, "./libshared.so"}), "may have its own copy of the static raw");
  compile("a.c", static_test(fake + "FAKE_SPARES_LIBRARY(\"libvendor.a\");"));
  check_passes(link_with(user, "gcc -O2"));
}

TEST(static_functions, can_be_called_in_a_library_that_nothing_else_needs) {
  const Scratch scratch;
  must_run({"ar", "qcs", "liblevel.a", compile("level.c", level_source, "gcc -g -O2")});
  check_passes(link(
      {compile("a.c",
               fake_header +
                   "DECLARE_STATIC(\"level.c\", int, raw, (int, x));\nTEST(a, b) { CHECK_EQ(raw(3), 3); }\n"),
       "liblevel.a"}));
}

TEST(mocks, are_written_for_an_interface) {
  const Scratch scratch;
  write_file("port.hpp", R"(#include <string>
template <class A, class B> struct Pair { A a; B b; };
namespace io {
struct Closable { virtual ~Closable() = default; virtual void close() noexcept = 0; virtual int id() = 0; };
class Port : public Closable {
 public:
  explicit Port(int) {}
  int id() final { return 4; }
  virtual bool write(char) = 0;
  virtual bool write(const Pair<char, int>& pair) = 0;
  virtual std::string name(std::string prefix) const = 0;
 private:
  virtual void flush() {}
};
})");
  CHECK(has(call_manx({"fake", "port.hpp"}).output, "7 fakes"));
  const std::string test = R"(#include "fake_port.h"
TEST(a, b) {
  io::FakePort port(1);
  Pair<char, int> pair;
  __builtin_memset(&pair, 0xff, sizeof pair);
  pair.a = 'x';
  FAKE_EXPECT(port.write_2, (ARG_EQ({'x', -1})), RETURNS(true));
  FAKE_EXPECT(port.name, ("tty"), RETURNS("tty0"));
  FAKE_EXPECT(port.close);
  io::Port& used = port;
  CHECK(used.write(pair));
  CHECK_EQ(used.name("tty"), "tty0");
  used.close();
})";
  check_passes(link({compile("a.cpp", test, "g++ -g -fno-exceptions -fno-rtti -Wall -Werror")}, "g++"));
}
