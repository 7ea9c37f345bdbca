#include "elf/enum_types.hpp"

#include <cstdint>
#include <set>
#include <vector>

#include "elf/dwarf_entries.hpp"

namespace manx {
namespace {

std::optional<Dwarf_Die> enum_behind(Dwarf_Die die) {
  for (int depth = 0; depth < dwarf::max_nesting; ++depth) {
    Dwarf_Attribute attribute;
    if (dwarf_formref_die(dwarf_attr_integrate(&die, DW_AT_type, &attribute), &die) == nullptr) break;
    if (dwarf_tag(&die) == DW_TAG_enumeration_type) return die;
  }
  return std::nullopt;
}

}  // namespace

Enumerators enumerators_in(Dwarf_Die type) {
  Enumerators values;
  dwarf::walk(type, [&](Dwarf_Die& die) {
    Dwarf_Attribute attribute;
    const unsigned form = dwarf_whatform(dwarf_attr(&die, DW_AT_const_value, &attribute));
    const Dwarf_Word bits = dwarf::number_of(die, DW_AT_const_value);
    const bool has_sign = form == DW_FORM_sdata || form == DW_FORM_implicit_const;
    if (const char* name = dwarf::text_of(die, DW_AT_name))
      values[name] = has_sign ? std::to_string(static_cast<int64_t>(bits)) : std::to_string(bits);
    return false;
  });
  return values;
}

const EnumTypes::Scope& EnumTypes::scope_of(Dwarf_Die parent) {
  const auto [entry, is_new] = scopes_.try_emplace(dwarf_dieoffset(&parent));
  Scope& scope = entry->second;
  if (!is_new) return scope;
  const auto add = [&](Dwarf_Die die, const std::optional<Dwarf_Die>& type, const std::string& prefix = "") {
    const char* name = dwarf::text_of(die, DW_AT_name);
    if (name == nullptr) return;
    std::optional<Dwarf_Die>& known = scope.try_emplace(prefix + name, type).first->second;
    if (known && (!type || type->addr != known->addr)) known.reset();
  };
  std::vector<Dwarf_Die> enums;
  std::set<const void*> used;
  dwarf::walk(parent, [&](Dwarf_Die& die) {
    const int tag = dwarf_tag(&die);
    if (tag == DW_TAG_enumeration_type) enums.push_back(die);
    if (tag != DW_TAG_variable && tag != DW_TAG_formal_parameter && tag != DW_TAG_member &&
        tag != DW_TAG_subprogram && tag != DW_TAG_typedef)
      return true;
    const std::optional<Dwarf_Die> type = enum_behind(die);
    if (type) used.insert(type->addr);
    add(die, type);
    return false;
  });
  for (const Dwarf_Die& type : enums) {
    // One that has no name and is nothing's type only defines constants.
    const char* name = dwarf::text_of(type, DW_AT_name);
    if (name == nullptr && !used.contains(type.addr)) continue;
    dwarf::walk(type, [&](Dwarf_Die& enumerator) {
      add(enumerator, type);
      if (name != nullptr) add(enumerator, type, std::string(name) + "::");
      return false;
    });
  }
  return scope;
}

Enumerators EnumTypes::find(std::string_view name, Dwarf_Die function) {
  // After link-time optimisation the types are in another unit, with the function as it was written.
  for (int depth = 0; depth < dwarf::max_nesting; ++depth) {
    Dwarf_Attribute attribute;
    Dwarf_Die origin;
    if (dwarf_formref_die(dwarf_attr(&function, DW_AT_abstract_origin, &attribute), &origin) == nullptr)
      break;
    function = origin;
  }
  Dwarf_Die unit{};
  dwarf_diecu(&function, &unit, nullptr, nullptr);
  // Scoped enums often share the name of an enumerator, so the scopes are dropped one at a time.
  for (;; name.remove_prefix(name.find("::") + 2)) {
    for (const Dwarf_Die& parent : {function, unit}) {
      const Scope& scope = scope_of(parent);
      if (const auto found = scope.find(name); found != scope.end())
        return found->second ? enumerators_in(*found->second) : Enumerators();
    }
    if (name.find("::") == std::string_view::npos) return {};
  }
}

}  // namespace manx
