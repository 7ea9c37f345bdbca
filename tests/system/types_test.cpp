// A check compares its operands rightly, or does not compile and says why. fixtures/types.inc has more types.
#include <fmt/format.h>

#include <cstdint>
#include <random>
#include <set>

#include "tests/support/builds.hpp"
#include "tests/support/report.hpp"

using namespace tests;

namespace {

Words compile_words(const std::string& compiler, const std::string& source) {
  return {compiler, "-isystem", installed_prefix() / "include",
          write_file(manx::contains(compiler, "++") ? "a.cpp" : "a.c", "#include <manx/test.h>\n" + source)};
}

void check_refused(const Words& compilers, const char* declarations, const char* check, const char* why) {
  const Scratch scratch;
  for (const std::string& compiler : compilers) {
    const std::string source = fmt::format("{}\nTEST(suite, name) {{ {}; }}\n", declarations, check);
    const Outcome outcome = run(compile_words(compiler, source) + Words{"-S"});
    NOTE("%s", compiler.c_str());
    CHECK_NE(outcome.status, 0);
    CHECK(has(outcome.output, why));
  }
}

}  // namespace

TEST_WITH(types, are_refused, (const char*, declarations), (const char*, check), (const char*, why)) {
  check_refused({"gcc", "clang", "g++"}, declarations, check, why);
}
CASE(types, are_refused, "char reply[8];", "CHECK_NE(reply, \"error\")", "CHECK_STR");
CASE(types, are_refused, "#define NAME (\"a\")\nconst char* p;", "REQUIRE_EQ(NAME, p)", "CHECK_STR");
CASE(types, are_refused, "char* p;", "CHECK_NE(p, (const char*)(\"a\"))", "CHECK_STR");
CASE(types, are_refused, "wchar_t* p;", "CHECK_LT(p, L\"m\")", "CHECK_STR");
CASE(types, are_refused, "float _Complex z;", "CHECK_EQ(z, z)", "standard");
CASE(types, are_refused, "float _Complex z;", "CHECK_NEAR(1, z, 1)", "standard");
CASE(types, are_refused, "__float128 x;", "CHECK_GT(1, x)", "standard");
CASE(types, are_refused, "float a[2], b[2];", "CHECK_NEAR(a, b, 1)", "standard");
CASE(types, are_refused, "", "CHECK_BITS(1.5, 1, 1)", "integer");
CASE(types, are_refused, "int a[2];", "CHECK_ARRAY(a, a, 0.5)", "integer");
CASE(types, are_refused, "struct S { int i; } s;", "NOTE(\"%d\", s)", "parts");
CASE(types, are_refused, "struct S { int i; } s[2];", "CHECK_ARRAY(s, s, 2)", "parts");

TEST_WITH(types, are_refused_in_c, (const char*, declarations), (const char*, check), (const char*, why)) {
  check_refused({"gcc"}, declarations, check, why);
}
CASE(types, are_refused_in_c, "_Float32 x;", "CHECK_EQ(x, x)", "cast_it");
CASE(types, are_refused_in_c, "_Float64 x;", "MEASURE(\"x\", x, \"V\")", "cast_it");
CASE(types, are_refused_in_c, "_Float16 x[2];", "CHECK_ARRAY(x, x, 2)", "use_CHECK_MEM");
CASE(types, are_refused_in_c, "_Decimal64 x;", "CHECK_LT(x, 1)", "cast_it");
CASE(types, are_refused_in_c, "struct { __int128 x : 100; } s;", "CHECK_EQ(s.x, 1)", "cast_it");
CASE(types, are_refused_in_c, "char a[1][1][1][1][2];", "CHECK_ARRAY(a, a, 1)", "use_CHECK_MEM");
CASE(types, are_refused_in_c, "void* p;", "CHECK_ARRAY(p, p, 1)", "use CHECK_MEM");
CASE(types, are_refused_in_c, "", "CHECK_STR(L\"ab\", L\"ac\")", "only_strings_of_char");
CASE(types, are_refused_in_c, "long x;", "CHECK_MEM(&x, x, 4)", "only_a_pointer");
CASE(types, are_refused_in_c, "long x;", "CHECK_GOLDEN(\"x\", x, 4)", "only_a_pointer");

// Neither check could fail.
TEST(types, are_refused_where_only_an_address_would_count) {
  const char* arrays = "struct S { uint8_t key[8]; } s;\nconst uint8_t old[4] = {1};";
  check_refused({"gcc", "clang++"}, arrays, "CHECK_NE(s.key, old)", "memcmp");
  check_refused({"clang", "g++"}, arrays, "REQUIRE_NE(old, s.key)", "memcmp");
  check_refused({"gcc"}, "int is_ready(void);", "CHECK(is_ready)", "call_it");
  check_refused({"clang"}, "int is_ready(void);", "REQUIRE(is_ready)", "call_it");
}

TEST(types, may_be_pointers_that_are_like_arrays_or_functions) {
  const Scratch scratch;
  const char* source = R"source(
int first(void), second(void), (*hook)(void), row[2], *const fixed = row;
int* _Atomic head;
int* _Atomic tail;
void* block;
struct Opaque* handle;
struct { unsigned flag : 1; } bits;
static void check_frame(const char frame[1], char* restrict copy) {
  REQUIRE(frame);
  CHECK_NE(frame, copy);
}
TEST(suite, name) {
  check_frame("", NULL);
  CHECK_NE(first, second);
  CHECK_NE(head, tail);
  CHECK_NE(row, head);
  CHECK_NE(fixed, row);
  CHECK_NE(block, handle);
  CHECK_NE(handle, block);
  CHECK_NE(bits.flag, bits.flag);
  CHECK(hook);
  CHECK(&first);
  CHECK(handle);
  CHECK(bits.flag);
}
)source";
  for (const char* compiler : {"gcc", "clang"}) {
    const Words strict{"-Wall", "-Wextra", "-Wpedantic", "-Wpointer-arith", "-fsyntax-only"};
    CHECK_EQ(run(compile_words(compiler, source) + strict).output, "");
  }
}

// GCC before 14 gives a reason of its own in C.
TEST_WITH(types, are_refused_as_objects, (const char*, declaration), (const char*, gccs_reason)) {
  check_refused({"clang", "g++"}, declaration, "CHECK_EQ(x, x)", "parts");
  const Scratch scratch;
  const std::string source = fmt::format("{}\nTEST(suite, name) {{ CHECK_EQ(x, x); }}\n", declaration);
  const Outcome outcome = run(compile_words("gcc", source) + Words{"-S"});
  CHECK_NE(outcome.status, 0);
  CHECK(manx::contains(outcome.output, "parts") || has(outcome.output, gccs_reason));
}
CASE(types, are_refused_as_objects, "struct S { int i; } x;", "aggregate value");
CASE(types, are_refused_as_objects, "union U { int i; } x;", "aggregate value");
CASE(types, are_refused_as_objects, "int x __attribute__((vector_size(8)));", "vector");

TEST(types, are_refused_on_arm) {
  check_refused({"arm-none-eabi-gcc"}, "_Accum x;", "CHECK_NEAR(x, 1, 1)", "cast_it");
}

TEST_WITH(types, are_refused_in_cpp, (const char*, declarations), (const char*, check), (const char*, why)) {
  check_refused({"clang++"}, declarations, check, why);
}
CASE(types, are_refused_in_cpp, "struct T { operator const char*() const; } t;", "CHECK_NE(t, \"a\")",
     "CHECK_STR");
CASE(types, are_refused_in_cpp, "char* p;", "CHECK_NE(static_cast<const char*>(\"a\"), p)", "CHECK_STR");
CASE(types, are_refused_in_cpp, "char* p; bool on;", "CHECK_NE(p, (on ? \"a\" : p))", "CHECK_STR");
CASE(types, are_refused_in_cpp, "int a[2][3], b[3][2];", "CHECK_ARRAY(a, b, 2)", "differ in shape");
CASE(types, are_refused_in_cpp, "int* p;", "CHECK_NE(p, 5)", "two numbers, two pointers");
CASE(types, are_refused_in_cpp, "int v __attribute__((vector_size(8)));", "CHECK_EQ(v, v)", "standard type");
CASE(types, are_refused_in_cpp, "struct V { operator float() const; } v;", "CHECK_BITS(v, 1, 1)", "integer");

namespace {

constexpr const char* other_namespaces = R"(#include <utility>
namespace hal {
enum Level { low, high };
struct Tick { operator int() const; };
struct Base {};
bool operator<(const Base&, const Base&);
struct Derived : Base {};
template <class T> struct Wrapped { operator T() const; };
}
namespace hidden {
bool operator<(hal::Level, hal::Level);
bool operator>(hal::Level, int);
template <class T> bool operator<(hal::Wrapped<T>, hal::Wrapped<T>);
bool operator==(const hal::Tick&, const hal::Tick&);
bool operator<(const hal::Derived&, const hal::Derived&);
}
namespace harmless {
struct Value { template <class T> Value(T); };
bool operator==(Value, Value);
struct Metres { Metres(int); };
bool operator<(Metres, Metres);
}
hal::Tick ticks[2];
hal::Derived derived;
hal::Wrapped<int> wrapped;
)";

}  // namespace

TEST_WITH(types, are_refused_with_an_operator_that_only_the_test_sees, (const char*, check)) {
  check_refused({"g++", "clang++"}, other_namespaces, check, "another");
}
CASE(types, are_refused_with_an_operator_that_only_the_test_sees,
     "using namespace hidden; CHECK_LT(hal::low, hal::high)");
CASE(types, are_refused_with_an_operator_that_only_the_test_sees,
     "using hidden::operator>; REQUIRE_GT(hal::high, 0)");
CASE(types, are_refused_with_an_operator_that_only_the_test_sees,
     "using namespace hidden; CHECK_ARRAY(ticks, ticks, 2)");
CASE(types, are_refused_with_an_operator_that_only_the_test_sees,
     "using namespace hidden; CHECK_LT(derived, derived)");
CASE(types, are_refused_with_an_operator_that_only_the_test_sees,
     "using namespace hidden; CHECK_LT(wrapped, wrapped)");

TEST(types, may_be_compared_beside_operators_that_do_not_apply) {
  const Scratch scratch;
  const std::string source = std::string(other_namespaces) + R"(TEST(suite, name) {
  using namespace harmless;
  using namespace hal;
  using namespace std::rel_ops;
  CHECK_EQ(low, high);
  CHECK_NE(low, high);
  CHECK_LT(low, high);
  CHECK_LT(derived, derived);
  CHECK_EQ(ticks, NULL);
  CHECK_NE(wrapped, wrapped);
  CHECK_LT(1, wrapped);
})";
  for (const char* compiler : {"g++", "clang++"})
    CHECK_EQ(run(compile_words(compiler, source) + Words{"-fsyntax-only"}).output, "");
}

TEST(types, may_hold_a_literal_that_is_not_compared) {
  const Scratch scratch;
  const char* source = R"source(
char* p;
template <class T> T* find(const char* name);
struct Table { char* operator[](const char* name); bool operator==(const char* name); } table;
TEST(suite, name) {
  CHECK_EQ(find<char>("a\")"), table["b"]);
  CHECK_EQ(static_cast<void*>(find<char>("a")), nullptr);
  CHECK_EQ((*find<char>)("a"), p);
  CHECK_EQ((table == "a") ? p : p + '"', p + sizeof("a"));
})source";
  CHECK_EQ(run(compile_words("g++", source) + Words{"-std=c++14", "-fsyntax-only"}).output, "");
}

// The linker must not take one file's copy of a check for the other's.
TEST(types, use_the_operators_of_their_own_file) {
  const Scratch scratch;
  const std::string head =
      "#include <manx/test.h>\nenum class Rank { high, low };\n"
      "struct Tick { int n; operator int() const { return n; } };\n";
  const auto tests_of = [](const char* suite) {
    return fmt::format(
        "TEST({0}, ranks) {{ CHECK_LT(Rank::high, Rank::low); }}\n"
        "TEST({0}, ticks) {{ CHECK_EQ(Tick{{1}}, Tick{{2}}); }}\n"
        "TEST({0}, arrays) {{ Tick a[]{{{{1}}}}, b[]{{{{2}}}}; CHECK_ARRAY(a, b, 1); }}\n",
        suite);
  };
  write_file("b.cpp", head +
                          "namespace {\nbool operator<(Rank a, Rank b) { return int(a) > int(b); }\n"
                          "bool operator==(Tick, Tick) { return true; }\n}\n" +
                          tests_of("own"));
  must_run(compile_words("g++", head + tests_of("plain")) + Words{"b.cpp", "-g", "-o", "image"} +
           target_objects());
  CHECK_EQ(manx_run({"image"}).verdicts(), "pass fail fail fail pass pass");
}

namespace {

struct OperandType {
  const char* declaration;  // of a member named v
  int bits;                 // 0 for a real number
  bool is_signed;
};

constexpr OperandType operand_types[] = {
    {"bool v", 1, false},
    {"signed char v", 8, true},
    {"uint8_t v", 8, false},
    {"volatile int16_t v", 16, true},
    {"int32_t v", 32, true},
    {"uint32_t v", 32, false},
    {"long long v", 64, true},
    {"volatile uint64_t v", 64, false},
    {"signed v : 5", 5, true},
    {"unsigned v : 32", 32, false},
    {"uint64_t v : 40", 40, false},
    {"int64_t v : 33", 33, true},
    {"enum Level v", 3, true},
    {"float v", 0, true},
    {"double v", 0, true},
    {"long double v", 0, true},
    // Only C++ has these, whose operators go against their numbers.
    {"Backwards v", 3, true},
    {"Wrapping v", 8, false},
};
constexpr size_t types_of_c = std::size(operand_types) - 2;

constexpr const char* preamble = R"(#include <math.h>
#include <stdio.h>
enum Level { LOW = -4, HIGH = 3 };
#ifdef __cplusplus
enum Backwards { FIRST = -4, LAST = 3 };
bool operator<(Backwards a, Backwards b) { return int(a) > int(b); }
bool operator!=(Backwards a, Backwards b) { return (a - b) % 2 != 0; }
struct Wrapping {
  uint8_t value;
  Wrapping() = default;
  explicit Wrapping(long long number) : value(uint8_t(number)) {}
  operator uint8_t() const { return value; }
  bool operator>=(Wrapping other) { return int8_t(value - other.value) >= 0; }
  bool operator==(Wrapping other) const { return value % 2 == other.value % 2; }
  bool operator!=(Wrapping other) const { return !(*this == other); }
};
#endif
// The operator itself, but for a negative number that it would make unsigned.
#define SAY(op) putchar('0' + ((a.v < 0) != (b.v < 0) && (0 ? +a.v : +b.v) * 0 - 1 > 0 ? !(a.v < 0) op (a.v < 0) : a.v op b.v))
)";

// Values crowd around the ends of a type. Beside a real number an integer is small, and so is not rounded.
std::string draw_value(std::mt19937_64& random, const OperandType& type, bool is_small) {
  constexpr const char* reals[] = {"0",   "-0.0", "1",        "-1",        "0.1",
                                   "2.5", "1e30", "INFINITY", "-INFINITY", "NAN"};
  if (type.bits == 0) return reals[random() % std::size(reals)];
  const uint64_t ends[] = {0, 0, uint64_t{1} << (type.bits - 1), uint64_t{1} << 32};
  const int spare = 64 - type.bits;
  const uint64_t top = (is_small ? random() % 3 : ends[random() % 4] + random() % 3 - 1) << spare;
  const std::string number = type.is_signed ? fmt::format("(long long){}ULL", uint64_t(int64_t(top) >> spare))
                                            : fmt::format("{}ULL", top >> spare);
  const std::string_view declaration = type.declaration;
  return fmt::format("({}){}", declaration.substr(0, declaration.rfind(" v")), number);
}

constexpr size_t drawn_pairs = 100;
constexpr std::pair<const char*, const char*> relations[] = {{"EQ", "=="}, {"NE", "!="}, {"LT", "<"},
                                                             {"LE", "<="}, {"GT", ">"},  {"GE", ">="}};

// Each test prints what the six operators give, and then makes the six checks, one to a line.
std::string draw_tests(uint64_t seed, bool is_cpp) {
  std::mt19937_64 random(seed);
  std::string text = preamble;
  for (size_t pair = 0; pair < drawn_pairs; ++pair) {
    const size_t first = random() % (is_cpp ? std::size(operand_types) : types_of_c);
    const OperandType& a = operand_types[first];
    const OperandType& b = first >= types_of_c ? a : operand_types[random() % types_of_c];
    const bool is_small = a.bits == 0 || b.bits == 0;
    text += fmt::format("TEST(drawn, pair_{}) {{ struct {{ {}; }} a; struct {{ {}; }} b; a.v = {}; ", pair,
                        a.declaration, b.declaration, draw_value(random, a, is_small));
    text += fmt::format("b.v = {};", draw_value(random, b, is_small));
    for (const auto& [name, op] : relations) text += fmt::format(" SAY({});", op);
    for (const auto& [name, op] : relations) text += fmt::format("\n  CHECK_{}(a.v, b.v);", name);
    text += "}\n";
  }
  return text;
}

void check_agreement(const std::string& image) {
  const Report report = manx_run({image});
  REQUIRE_EQ(report.results.size(), drawn_pairs);
  std::set<std::string> patterns;
  for (const TestResult& result : report.results) {
    std::string held(std::size(relations), '1');
    for (const Located& failure : result.failures) held.at(size_t(failure.line - result.line - 1)) = '0';
    if (held != squeeze(result.output)) NOTE("%s", result.test.c_str());
    CHECK_EQ(held, squeeze(result.output));
    patterns.insert(held);
  }
  // Less, equal, greater and unordered.
  CHECK_GE(patterns.size(), 4);
}

}  // namespace

TEST_WITH(types, agree_with_the_operators, (const char*, compiler), (const char*, level), (unsigned, seed)) {
  const Scratch scratch;
  must_run(compile_words(compiler, draw_tests(seed, manx::contains(compiler, "++"))) +
           Words{level, "-g", "-w", "-o", "image"} + target_objects());
  check_agreement("image");
}
CASE(types, agree_with_the_operators, "gcc", "-O0", 1);
CASE(types, agree_with_the_operators, "clang", "-O1", 2);
CASE(types, agree_with_the_operators, "g++", "-O0", 3);

TEST_WITH(types, agree_on_a_board, (const char*, file), (unsigned, seed), "@flags") {
  const Scratch scratch;
  write_file(file, "#include <manx/test.h>\n" + draw_tests(seed, manx::contains(file, ".cpp")));
  write_file("CMakeLists.txt", fmt::format("cmake_minimum_required(VERSION 3.21)\nproject(drawn C CXX)\n"
                                           "find_package(Manx REQUIRED)\nmanx_add_tests(drawn SOURCES {})\n",
                                           file));
  must_run(configure_command(".", "build", {"qemu-m3", "-Os -w"}));
  must_run({"ninja", "-C", "build"});
  check_agreement("build/drawn.elf");
}
CASE(types, agree_on_a_board, "a.c", 4);
CASE(types, agree_on_a_board, "a.cpp", 5);
