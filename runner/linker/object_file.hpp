// object_file.hpp: the symbols and references of what a linker is given: objects, archives and shared
// libraries.
#pragma once
#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace manx::linking {

struct ObjectSymbol {
  std::string name;
  std::string section;  // empty if it is not defined here
  uint64_t value = 0;
  uint64_t size = 0;
  bool is_local = false;
  bool is_weak = false;  // by the author's wish, and not as an inline function is
  bool is_inline = false;
  bool is_function = false;
  int uses_by_code = 0;
  int uses_by_data = 0;
  std::string points_to;  // the symbol whose address it starts with

  [[nodiscard]] bool is_defined() const { return !section.empty(); }
};

struct ObjectFile {
  // `intermediate` is what link-time optimisation takes. Its symbols are not read.
  enum class Kind : uint8_t { object, intermediate, shared };

  std::string path;
  std::string member;  // of the archive at `path`
  int occurrence = 1;  // among members of that name
  Kind kind = Kind::object;
  std::string bytes;
  std::vector<ObjectSymbol> symbols;
  std::unordered_map<std::string, size_t> globals;
  std::string compiler;            // its version, from .comment; empty for assembly
  std::vector<std::string> notes;  // "key=value", from MANX_FAKE_NOTE
  size_t loaded_hash = 0;          // of its code and data
  size_t records_hash = 0;         // of what it tells the runner of its tests

  [[nodiscard]] const ObjectSymbol* global(const std::string& name) const;
  [[nodiscard]] bool defines(const std::string& name) const;
  // Whether its code or data refers to the symbol.
  [[nodiscard]] bool uses(const std::string& name) const;
  // The file that was compiled, as the symbol table names it, or "".
  [[nodiscard]] std::string source_name() const;
  // As a build names it, without folder or archive.
  [[nodiscard]] std::string file_name() const;
};

// The file itself, or those of an archive's members that `wanted` accepts by name and bytes. Anything else,
// such as a linker script, gives none.
using MemberFilter = std::function<bool(std::string_view member, std::string_view bytes)>;
std::vector<ObjectFile> read_objects(const std::string& path, const MemberFilter& wanted);
std::vector<ObjectFile> read_objects(const std::string& path);

// Quicker than std::string_view::find on a large file.
bool has_text(std::string_view bytes, std::string_view text);

}  // namespace manx::linking
