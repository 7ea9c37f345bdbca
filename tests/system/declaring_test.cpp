// Mistakes in declaring a fake or a typed test do not build.
#include "tests/support/manual_build.hpp"

using namespace tests;
using namespace tests::manual_build;

TEST_WITH(declaring, refuses, (const char*, compiler), (const char*, text), (const char*, message)) {
  const Scratch scratch;
  const Outcome outcome = try_compiling("a.c", fake_header + "#include <manx/typed.h>\n" + text, compiler);
  CHECK_NE(outcome.status, 0);
  CHECK(has(outcome.output, message));
}
CASE(declaring, refuses, "gcc", "FAKE(int, f);", "undeclared");
CASE(declaring, refuses, "gcc", "int f(int); FAKE(int, f, (long, n));", "conflicting types");
CASE(declaring, refuses, "g++", "int f(int); FAKE(int, f, (long, n));", "static_cast");
CASE(declaring, refuses, "gcc", "static inline int f(void) { return 1; } FAKE(int, f);", "redefinition");
CASE(declaring, refuses, "gcc", "int f(void), g(int); FAKE(int, f); TEST(a, b) { FAKE_BODY(f, g); }",
     "a body takes");
CASE(declaring, refuses, "g++", "struct S { ~S(); }; void f(S); FAKE(void, f, (S, s));", "by reference");
CASE(declaring, refuses, "g++", "TYPED_TEST(a, b) {} TEST_TYPES(a, int); TYPED_TEST(a, c) {}",
     "would never run");
CASE(declaring, refuses, "g++", "TYPED_TEST(a, b) {} TEST_TYPES(a, int); namespace n { TYPED_TEST(a, c) {} }",
     "stand_in_one_namespace");
CASE(declaring, refuses, "g++", "TYPED_TEST(a, b) {} TEST_TYPES(other, int);", "no TYPED_TEST of this suite");

TEST(declaring, a_typed_test_needs_types_and_each_only_once) {
  const Scratch scratch;
  const std::string suite = "#include <manx/typed.h>\nTYPED_TEST(a, b) {}\n";
  for (const char* linker : {"g++", "g++ -fuse-ld=lld"})
    check_refused(link({compile("a.cpp", suite, "g++ -g")}, linker), "b_needs_TEST_TYPES");
  const std::string with_int = suite + "TEST_TYPES(a, int);";
  check_refused(link({compile("b.cpp", with_int, "g++ -g"), compile("c.cpp", with_int, "g++ -g")}, "g++"),
                "multiple definition");
  check_passes(link({"a.o", compile("b.cpp", with_int, "g++ -g -O2 -flto")}, "g++ -O2 -flto"));
}
