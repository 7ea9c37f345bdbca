// mock_types.hpp: the types of a mock's arguments, from the debug information.
//
// <manx/detail/mock_engine.h> and mock_c.h give the two variables that lead to them their names.
#pragma once
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "elf/elf_file.hpp"
#include "elf/enum_types.hpp"

namespace manx {

struct ValueField;

struct ValueType {
  enum class Kind : uint8_t { unknown, integer, boolean, real, pointer, reference, array, record };

  Kind kind = Kind::unknown;
  uint64_t size = 0;
  bool is_signed = false;
  std::string name;
  Enumerators enumerators;
  std::vector<ValueField> fields;
  std::shared_ptr<const ValueType> element;  // of an array; or what an argument points to
};

struct ValueField {
  std::string name;  // empty for a base class, or a member that has none
  uint64_t first_bit = 0;
  uint64_t bits = 0;  // 0 unless it is a bit-field
  ValueType type;
};

// A byte for each of the type's own, with the bits set that belong to no field. All are clear if some part of
// the type is not known.
std::string padding_of(const ValueType& type);

// What the rule of an expectation compares, and where it has room for the padding.
struct RuleType {
  ValueType type;
  uint64_t padding_offset = 0;
  uint64_t padding_bytes = 0;
};

// It reads all the debug information at once.
class MockTypes {
 public:
  explicit MockTypes(const ElfFile& elf);

  // The struct of the arguments, for the mock whose code is at `address`.
  [[nodiscard]] std::optional<ValueType> arguments_at(Address address) const;

  // The addresses of the ManxParameters that expectations define.
  [[nodiscard]] std::vector<Address> rules() const;
  [[nodiscard]] std::optional<RuleType> type_of_rule(Address address) const;

 private:
  void index(Dwarf_Die parent, std::optional<Dwarf_Die> function, int depth);
  [[nodiscard]] ValueType type_of(Dwarf_Die owner, int depth, bool follows_pointers) const;
  void read_array(ValueType& array, Dwarf_Die die, int depth) const;
  void read_fields(ValueType& record, Dwarf_Die die, int depth, bool follows_pointers) const;

  size_t word_bytes_;
  std::unique_ptr<Dwarf, decltype(&dwarf_end)> dwarf_;
  std::vector<std::pair<AddressRange, Dwarf_Die>> calls_;
  std::map<Address, std::optional<Dwarf_Die>> rules_;  // none where the linker has merged two
  // Clang describes a class only in the file that has its constructor. None for a name that two share.
  std::map<std::string_view, std::optional<Dwarf_Die>> classes_;
};

}  // namespace manx
