#include "linker/fake.hpp"

#include <cxxabi.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <memory>

#include "support/text.hpp"

namespace manx::linking {

const Fake* Fakes::find(const std::string& symbol) const {
  const auto found = by_symbol.find(symbol);
  return found != by_symbol.end() ? &found->second : nullptr;
}

bool Fakes::spare(const ObjectFile& object) const {
  return spared_libraries.contains(std::filesystem::path(object.path).filename());
}

std::string name_of_symbol(const std::string& symbol) {
  std::string name = symbol.substr(0, symbol.find('.'));
  if (!name.starts_with("_Z")) return name;
  const std::unique_ptr<char, decltype(&std::free)> text(
      abi::__cxa_demangle(name.c_str(), nullptr, nullptr, nullptr), std::free);
  if (text) name = text.get();
  constexpr std::string_view unnamed = "(anonymous namespace)::";
  for (size_t at = 0; (at = name.find(unnamed)) != npos;) name.erase(at, unnamed.size());
  // What is local to a function, such as a lambda, has a name after the function's parameters.
  return contains(name, ")::") || contains(name, " const::") ? name
                                                             : name.substr(0, name.find_first_of("(["));
}

bool needs_real_functions(const ObjectFile& object) {
  constexpr std::string_view starts[] = {"manx_hostops_",     "manx_uart_",         "manx_arch_",
                                         "manx_core_",        "_ZN4manx4arch",      "_ZN4manx4core",
                                         "_ZN4manx8features", "_ZN4manx9registers", "manx_rtos_"};
  return std::ranges::any_of(object.symbols, [&](const ObjectSymbol& symbol) {
    // The tests of a suite named uart start alike, but have a _0.
    return symbol.is_defined() && !symbol.is_local && !contains(symbol.name, "_0") &&
           std::ranges::any_of(starts,
                               [&](std::string_view start) { return symbol.name.starts_with(start); });
  });
}

bool is_runtime_library(std::string_view path) {
  std::string name = std::filesystem::path(path).filename();
  if (name.starts_with("ld-") || name.starts_with("libclang_rt.")) return true;
  name = name.substr(0, std::min(name.find_first_of(".-"), name.find("_nano")));
  return contains(
      " libc libc_nonshared libg libm libmvec libdl librt libpthread libgcc libgcc_eh libgcc_s libgcov "
      "libatomic libnosys librdimon libsemihost libdummyhost libstdc++ libsupc++ libc++ libc++abi libunwind "
      "libasan liblsan libtsan libubsan ",
      ' ' + name + ' ');
}

}  // namespace manx::linking
