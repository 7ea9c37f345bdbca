#include "tools/mutate/source/function_walk.hpp"

#include <fmt/format.h>
#include <manx/test.h>

#include <filesystem>

#include "support/text.hpp"
#include "tests/support/paths.hpp"

// Each mutant of the file's functions, as "old>new". A * marks one that has no switch.
static std::string mutants_in(const std::string& name, const std::string& code) {
  const tests::Scratch scratch;
  const std::filesystem::path folder = std::filesystem::current_path();
  const manx::CompileEntry entry{folder, folder / tests::write_file(name, code), {}, {"gcc", "-std=gnu++17"}};
  manx::CompileEntry in_c = entry;
  in_c.words.pop_back();
  const manx::instrument::ParsedUnit unit(name.ends_with(".c") ? in_c : entry);
  std::vector<CXCursor> uses = manx::clang::children(unit.unit().root());
  std::erase_if(uses, [](CXCursor any) { return any.kind != CXCursor_MacroExpansion; });
  const manx::instrument::SourceMap source(unit, clang_getFile(unit.unit().get(), entry.source.c_str()),
                                           uses);
  std::string found;
  for (const CXCursor cursor : manx::clang::children(unit.unit().root())) {
    if (!manx::mutate::is_function_definition(cursor)) continue;
    for (const auto& mutant : manx::mutate::mutants_of_function(cursor, source, unit.parsing().is_cpp)) {
      found += fmt::format("{}{}>{}{}", found.empty() ? "" : " ; ", mutant.range.in(code),
                           manx::trim(mutant.replacement), mutant.toggle ? "" : "*");
      if (mutant.loop_bound > 99) found += fmt::format(" ({} laps)", mutant.loop_bound);
    }
  }
  return found;
}

TEST_WITH(function_walk, finds_in_c, (const char*, macros), (const char*, body), (const char*, mutants)) {
  CHECK_EQ(mutants_in("a.c",
                      fmt::format("{}\nint g(int);\nvoid f(int a, int b, char* p) {{ {} }}\n", macros, body)),
           mutants);
}
CASE(function_walk, finds_in_c, "", "int x = a & b ^ a;", "a & b ^ a>(a & b) | a ; a & b>(a | b)");
CASE(function_walk, finds_in_c, "", "long x = p - p; p = 0;", "p = 0>(void)0");
CASE(function_walk, finds_in_c, "", "int x = a - -b, y = a+~b;",
     "a - -b>a + -b ; -b>+b ; a+~b>a - ~b ; ~b>+ b");
CASE(function_walk, finds_in_c, "", "int x; { x = a; x = b; } x = b; x = a;",
     "x = a>x = 0 ; x = b>(void)0 ; x = b>x = 0 ; x = a>(void)0");
CASE(function_walk, finds_in_c, "", "int x; char* q; x = 0; q = (void*)0;", "0>1");
CASE(function_walk, finds_in_c, "", "for (; a; b++);", "a>0 ; b++>b--");
CASE(function_walk, finds_in_c, "", "int n = 500; for (;; n--);", "500>501 (500 laps) ; n-->n++ (500 laps)");
CASE(function_walk, finds_in_c, "", "int n = 500; for (;; a--);", "500>501 ; a-->a++");
CASE(function_walk, finds_in_c, "", "do; while (0); switch (a) { case 1 + 1:; }", "");
CASE(function_walk, finds_in_c, "", "static int n = 4; int t[3] = {[2] = 0x0F}, s = sizeof(a + 1);",
     "0x0F>0x10");
CASE(function_walk, finds_in_c, "", "int x = ({ g(a); g(b); });", "g(a)>(void)0");
CASE(function_walk, finds_in_c, "", "int x = a *\n#if 0\n2 *\n#endif\nb;", "*>/*");
CASE(function_walk, finds_in_c, "#define N (4)", "int x = N;", "N>(N + 1)");
CASE(function_walk, finds_in_c, "#define N 1 + 2", "int x = N, y = a * N;", "N>((N) + 1) ; *>/*");
CASE(function_walk, finds_in_c, "#define MORE + 1", "int x = a MORE;", "");
CASE(function_walk, finds_in_c, "#define SQUARE(x) x * x", "int x = SQUARE(a + b);", "");
CASE(function_walk, finds_in_c, "#define ADD(x, y) x + y", "int x = ADD(a, b);", "");
CASE(function_walk, finds_in_c, "#define N 4\n#define NEG(x) (-(x))", "int x = NEG(a + N);",
     "a + N>a - N ; N>(N + 1)");
CASE(function_walk, finds_in_c, "#define ID(x) x", "int x = ID(a) / ID(b);", "ID(a) / ID(b)>ID(a) * ID(b)");
CASE(function_walk, finds_in_c, "#define BOTH g(a); g(b)", "BOTH;", "");
CASE(function_walk, finds_in_c, "#define BLOCK { g(a); }", "if (b) BLOCK", "b>1 ; b>0 ; BLOCK>{}");
CASE(function_walk, finds_in_c, "#define CALL(x) g(x)", "while (b) CALL(a);", "b>0 ; CALL(a)>(void)0");

TEST_WITH(function_walk, finds_in_cpp, (const char*, code), (const char*, mutants)) {
  CHECK_EQ(mutants_in("a.cpp", code), mutants);
}
CASE(function_walk, finds_in_cpp, "int& f(int& a) { return a; }", "");
CASE(function_walk, finds_in_cpp, "enum class E { a }; E f(E e) { return e; }", "e>(E)((long long)(e) ^ 1)");
CASE(function_walk, finds_in_cpp, "template <int N> void f() { if constexpr (N > 1) f<N - 1>(); }",
     "f<N - 1>()>(void)0");
CASE(function_walk, finds_in_cpp, "void f(int* p) { if (int* q = p) { constexpr int n = 2; } }", "");
CASE(function_walk, finds_in_cpp, "constexpr void f() { const int n = 2; int m = 2; }", "2>3* ; 2>3");
CASE(function_walk, finds_in_cpp,
     "void f(int (*g)() = [] { return 2; }) { static auto h = [] { return 4; }; }", "2>3 ; 4>5");
CASE(function_walk, finds_in_cpp, "void f(bool a, bool b) { bool c = a and not b; }",
     "a and not b>a || not b ; not b>!! b");
