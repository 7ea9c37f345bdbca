// fake.hpp: the fakes of an image, as the linker's inputs show them. <manx/detail/fake_definition.h> makes
// the names.
#pragma once
#include <map>
#include <set>
#include <string>
#include <string_view>

#include "linker/object_file.hpp"

namespace manx::linking {

constexpr std::string_view fake_suffix = "_0fake";
// Each file of fakes uses it, and nothing defines it.
constexpr std::string_view unchecked_link_symbol = "fakes_need_manx_link_before_the_link_command";

struct Fake {
  std::string name;
  std::string real;    // the symbol that FAKE_REAL is to reach
  std::string header;  // the stem of the header that `manx fake` wrote it for
  bool is_weak = false;
  bool is_pure = false;  // known only if GCC compiled it
  bool is_built_in = false;
  bool is_used_in_its_file = false;
  bool is_static_in_header = false;
  bool is_spied = false;    // a test calls the real function
  bool calls_real = false;  // a test does, or a port, or another wrapper
  bool spares_own_file = false;
};

struct Fakes {
  std::map<std::string, Fake> by_symbol;               // the function's, which in C++ is not its name
  std::map<std::string, std::string> symbols_by_name;  // with its namespaces
  std::set<std::string> spared_libraries;
  std::set<std::string> compilers;  // of the files that have fakes

  [[nodiscard]] const Fake* find(const std::string& symbol) const;
  [[nodiscard]] bool spare(const ObjectFile& object) const;
};

inline bool defines_fake(const ObjectFile& object, const Fake& fake) {
  return object.defines(fake.name + std::string(fake_suffix));
}

// Ends the advice of an error.
inline std::string spare_hint(const Fake& fake) {
  return "; or, if those calls may go to the real one, add FAKE_SPARES_OWN_FILE(" + fake.name + ");";
}

// --wrap gives these names their meaning.
inline std::string fake_symbol(const std::string& symbol) { return "__wrap_" + symbol; }
inline std::string real_symbol(const std::string& symbol) { return "__real_" + symbol; }

// The name with its namespaces, but without parameters or a clone's suffix: "hal::read" of "_ZN3hal4readEi".
std::string name_of_symbol(const std::string& symbol);

// Whether the file is Manx's core, or the link to the runner. Those must keep working while a test fakes
// write, or the vendor's UART driver.
bool needs_real_functions(const ObjectFile& object);

// What the toolchain's own libraries call inside themselves is not the code under test.
bool is_runtime_library(std::string_view path);

}  // namespace manx::linking
