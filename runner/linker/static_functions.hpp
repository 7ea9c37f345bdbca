// static_functions.hpp: reaches the static functions that FAKE_STATIC and DECLARE_STATIC name.
//
// Each file that has one is compiled again at -O0, where the function and all its calls exist. If it is
// faked, the assembler is also told that it is weak, and so leaves those calls to the linker.
#pragma once
#include <optional>
#include <string>
#include <vector>

#include "linker/fake.hpp"
#include "linker/object_source.hpp"

namespace manx::linking {

// The symbol of the fake, and of the function itself once it is reached, is its name and this.
constexpr std::string_view static_suffix = "_0static";

bool may_name_static_function(std::string_view object_bytes);

struct ExposedFile {
  ObjectFile code;
  Words options;  // that it was compiled with
  Words edits;    // for objcopy
};

class StaticFunctions {
 public:
  // Throws InputError.
  void add_those_named_by(const ObjectFile& code);
  [[nodiscard]] bool empty() const { return wanted_.empty(); }
  [[nodiscard]] bool is_in_header(const std::string& name) const;

  // Whether a member of an archive is the source of one, and so is needed even if nothing else of it is.
  [[nodiscard]] bool needs(std::string_view member, std::string_view bytes) const;

  // Gives an object to link in the file's place, if it has any. Throws InputError.
  std::optional<ExposedFile> expose(ObjectSource& source, const Fakes& fakes, Recompiler& recompiler);

  // Gives a fake the name that the exposed calls have.
  static std::string alias_of(const ObjectSymbol& fake);

  // Throws InputError.
  void refuse_missing() const;

 private:
  struct Wanted {
    std::string name;
    std::string file;       // the end of its path
    std::string signature;  // empty if the test has no debug information
    std::string named_in;
    bool is_found = false;
  };

  std::vector<Wanted*> candidates_in(ObjectSource& source, const Fakes& fakes, bool& is_forced_inline);
  static std::optional<Definition> definition_in(const ObjectFile& copy, const Wanted& wanted);

  std::vector<Wanted> wanted_;
};

}  // namespace manx::linking
