#include "elf/mock_types.hpp"

#include <algorithm>
#include <string_view>
#include <utility>

#include "elf/dwarf_entries.hpp"

namespace manx {
namespace {

using Kind = ValueType::Kind;

// The engine compares nothing larger.
constexpr uint64_t max_value_bytes = UINT16_MAX;

std::string_view entry_name(Dwarf_Die die) {
  const char* name = dwarf::text_of(die, DW_AT_name);
  return name != nullptr ? name : "";
}

bool is_record_tag(int tag) {
  return tag == DW_TAG_structure_type || tag == DW_TAG_class_type || tag == DW_TAG_union_type;
}

std::optional<Address> static_address(Dwarf_Die variable) {
  Dwarf_Attribute location;
  Dwarf_Attribute indexed;
  Dwarf_Op* steps = nullptr;
  size_t count = 0;
  Dwarf_Addr address = 0;
  if (dwarf_getlocation(dwarf_attr(&variable, DW_AT_location, &location), &steps, &count) != 0 || count != 1)
    return std::nullopt;
  if (steps->atom == DW_OP_addr) return steps->number;
  if (dwarf_getlocation_attr(&location, steps, &indexed) != 0 || dwarf_formaddr(&indexed, &address) != 0)
    return std::nullopt;
  return address;
}

void read_encoding(ValueType& type, Dwarf_Word encoding) {
  type.is_signed = encoding == DW_ATE_signed || encoding == DW_ATE_signed_char;
  if (encoding == DW_ATE_boolean) {
    type.kind = Kind::boolean;
  } else if (encoding == DW_ATE_float) {
    type.kind = Kind::real;
  } else if (type.is_signed || encoding == DW_ATE_unsigned || encoding == DW_ATE_unsigned_char ||
             encoding == DW_ATE_UTF) {
    type.kind = Kind::integer;
  }
}

// Returns false if a part of the type is not known.
bool clear_used_bits(std::string& padding, const ValueType& type, uint64_t first_bit, uint64_t bits) {
  if (type.kind == Kind::record) {
    return std::ranges::all_of(type.fields, [&](const ValueField& field) {
      return clear_used_bits(padding, field.type, first_bit + field.first_bit, field.bits);
    });
  }
  if (type.kind == Kind::array) {
    for (uint64_t at = 0; at < type.size; at += type.element->size) {
      if (!clear_used_bits(padding, *type.element, first_bit + 8 * at, 0)) return false;
    }
    return true;
  }
  if (bits == 0) bits = 8 * type.size;
#ifdef __x86_64__
  // Only a PC image has a long double this wide, and its layout is the runner's own.
  if (type.name == "long double" && type.size == sizeof(long double)) bits = 80;
#endif
  if (bits == 0 || first_bit > 8 * padding.size() || bits > 8 * padding.size() - first_bit) return false;
  for (uint64_t bit = first_bit; bit != first_bit + bits; ++bit)
    padding[bit / 8] = static_cast<char>(padding[bit / 8] & ~(1 << bit % 8));
  return true;
}

}  // namespace

std::string padding_of(const ValueType& type) {
  std::string padding(type.size, '\xff');
  return clear_used_bits(padding, type, 0, 0) ? padding : std::string(type.size, '\0');
}

MockTypes::MockTypes(const ElfFile& elf)
    : word_bytes_(elf.word_bytes()), dwarf_(dwarf_begin_elf(elf.handle(), DWARF_C_READ, nullptr), dwarf_end) {
  Dwarf_Die unit;
  for (Dwarf_CU* next = nullptr;
       dwarf_get_units(dwarf_.get(), next, &next, nullptr, nullptr, &unit, nullptr) == 0;)
    index(unit, std::nullopt, 0);
}

void MockTypes::index(Dwarf_Die parent, std::optional<Dwarf_Die> function, int depth) {
  if (depth == dwarf::max_nesting) return;
  dwarf::walk(parent, [&](Dwarf_Die& die) {
    const int tag = dwarf_tag(&die);
    if (tag == DW_TAG_subprogram) {
      index(die, die, depth + 1);
      return false;
    }
    const std::string_view name = tag == DW_TAG_variable || is_record_tag(tag) ? entry_name(die) : "";
    if (is_record_tag(tag) && !name.empty() && dwarf_hasattr(&die, DW_AT_declaration) == 0) {
      std::optional<Dwarf_Die>& known = classes_.try_emplace(name, die).first->second;
      for (const unsigned attribute : {DW_AT_decl_line, DW_AT_byte_size}) {
        if (known && dwarf::number_of(*known, attribute) != dwarf::number_of(die, attribute)) known.reset();
      }
    } else if (name == "manx_0rule") {
      const Address address = static_address(die).value_or(0);
      if (address > 1 && !rules_.try_emplace(address, die).second) rules_[address].reset();
    } else if (name == "manx_call" && function) {
      Dwarf_Addr base = 0;
      AddressRange range;
      // The linker gives dropped code the address 0 or 1.
      for (ptrdiff_t next = 0;
           (next = dwarf_ranges(&*function, next, &base, &range.first, &range.end)) > 0;) {
        if (range.first > 1) calls_.emplace_back(range, die);
      }
    }
    return true;
  });
}

ValueType MockTypes::type_of(Dwarf_Die owner, int depth, bool follows_pointers) const {
  Dwarf_Attribute attribute;
  Dwarf_Die die;
  if (depth == dwarf::max_nesting ||
      dwarf_formref_die(dwarf_attr_integrate(&owner, DW_AT_type, &attribute), &die) == nullptr ||
      dwarf_peel_type(&die, &die) != 0)
    return {};
  dwarf_formref_die(dwarf_attr(&die, DW_AT_signature, &attribute), &die);
  const int tag = dwarf_tag(&die);
  if (is_record_tag(tag) && dwarf_hasattr(&die, DW_AT_declaration) != 0) {
    const auto definition = classes_.find(entry_name(die));
    if (definition == classes_.end() || !definition->second) return {};
    die = *definition->second;
  }

  ValueType type{.size = dwarf::number_of(die, DW_AT_byte_size), .name = std::string(entry_name(die))};
  if (tag == DW_TAG_base_type) {
    read_encoding(type, dwarf::number_of(die, DW_AT_encoding));
  } else if (tag == DW_TAG_enumeration_type) {
    type.kind = Kind::integer;
    type.is_signed = type_of(die, depth + 1, false).is_signed;
    type.enumerators = enumerators_in(die);
  } else if (tag == DW_TAG_pointer_type || tag == DW_TAG_reference_type ||
             tag == DW_TAG_rvalue_reference_type) {
    type = {.kind = tag == DW_TAG_pointer_type ? Kind::pointer : Kind::reference, .size = word_bytes_};
    if (follows_pointers) type.element = std::make_shared<ValueType>(type_of(die, depth + 1, false));
  } else if (tag == DW_TAG_array_type) {
    read_array(type, die, depth);
  } else if (is_record_tag(tag)) {
    read_fields(type, die, depth, follows_pointers && depth == 0);
  }
  return type.size <= max_value_bytes ? type : ValueType();
}

void MockTypes::read_array(ValueType& array, Dwarf_Die die, int depth) const {
  std::vector<uint64_t> counts;
  dwarf::walk(die, [&](Dwarf_Die& range) {
    counts.push_back(dwarf_hasattr(&range, DW_AT_upper_bound) != 0
                         ? static_cast<uint32_t>(dwarf::number_of(range, DW_AT_upper_bound) + 1)
                         : static_cast<uint32_t>(dwarf::number_of(range, DW_AT_count)));
    return false;
  });
  array = type_of(die, depth + 1, false);
  for (; !counts.empty() && array.size != 0 && array.size <= max_value_bytes; counts.pop_back())
    array = {.kind = Kind::array,
             .size = array.size * counts.back(),
             .element = std::make_shared<ValueType>(array)};
}

void MockTypes::read_fields(ValueType& record, Dwarf_Die die, int depth, bool follows_pointers) const {
  record.kind = Kind::record;
  dwarf::walk(die, [&](Dwarf_Die& member) {
    const int tag = dwarf_tag(&member);
    if ((tag != DW_TAG_member && tag != DW_TAG_inheritance) || dwarf_hasattr(&member, DW_AT_declaration) != 0)
      return false;
    ValueField field{std::string(entry_name(member)),
                     8 * dwarf::number_of(member, DW_AT_data_member_location) +
                         dwarf::number_of(member, DW_AT_data_bit_offset),
                     dwarf::number_of(member, DW_AT_bit_size), type_of(member, depth + 1, follows_pointers)};
    // The older form counts from the highest bit of the unit that holds the field.
    if (dwarf_hasattr(&member, DW_AT_bit_offset) != 0)
      field.first_bit += 8 * dwarf::number_of(member, DW_AT_byte_size) -
                         dwarf::number_of(member, DW_AT_bit_offset) - field.bits;
    // A virtual base has no fixed place.
    if (dwarf_hasattr(&member, DW_AT_virtuality) != 0) field.type = {};
    record.fields.push_back(std::move(field));
    return false;
  });
}

std::optional<ValueType> MockTypes::arguments_at(Address address) const {
  for (const auto& [range, variable] : calls_) {
    if (range.holds(address)) return type_of(variable, 0, true);
  }
  return std::nullopt;
}

std::vector<Address> MockTypes::rules() const {
  std::vector<Address> addresses;
  for (const auto& rule : rules_) addresses.push_back(rule.first);
  return addresses;
}

// Its last member is an empty array of pointers to the type.
std::optional<RuleType> MockTypes::type_of_rule(Address address) const {
  const auto rule = rules_.find(address);
  if (rule == rules_.end() || !rule->second) return std::nullopt;
  const auto inner = [](Dwarf_Die& die) {
    Dwarf_Attribute attribute;
    return dwarf_formref_die(dwarf_attr_integrate(&die, DW_AT_type, &attribute), &die) != nullptr &&
           dwarf_peel_type(&die, &die) == 0;
  };
  RuleType found;
  Dwarf_Die record = *rule->second;
  if (!inner(record)) return std::nullopt;
  dwarf::walk(record, [&](Dwarf_Die member) {
    if (entry_name(member) == "padding") {
      found.padding_offset = dwarf::number_of(member, DW_AT_data_member_location);
      found.padding_bytes = type_of(member, 0, false).size;
    }
    if (entry_name(member) == "manx_type" && inner(member) && inner(member))
      found.type = type_of(member, 0, false);
    return false;
  });
  return found;
}

}  // namespace manx
