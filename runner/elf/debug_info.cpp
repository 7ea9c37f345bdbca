#include "elf/debug_info.hpp"

#include <cxxabi.h>
#include <dwarf.h>

#include <filesystem>

#include <array>
#include <utility>
#include "elf/dwarf_entries.hpp"
#include "support/text.hpp"

namespace manx {
namespace {

using dwarf::number_of;
using dwarf::text_of;
using dwarf::walk;

// The linker gives dropped code the address 0, where a microcontroller has live code. libdw would mix
// the two, so the dropped code's rows and frames are moved out of the way before it reads them.
void hide_dropped_code(const ElfFile& elf) {
  using namespace std::string_view_literals;
  constexpr uint32_t nowhere = 0xe0000000;
  constexpr std::string_view set_address_to_0 = "\x00\x05\x02\x00\x00\x00\x00"sv;
  const std::span<char> lines = elf.section(".debug_line");
  const std::string_view rows(lines.data(), lines.size());
  for (size_t at = 0; (at = rows.find(set_address_to_0, at)) != npos;) {
    at += set_address_to_0.size();
    std::ranges::copy(bytes_of(nowhere), lines.data() + at - sizeof nowhere);
  }

  // An entry is its length, the offset of its CIE or -1, and its start address.
  for (std::span<char> rest = elf.section(".debug_frame"); rest.size() >= 12;) {
    const auto words = load<std::array<uint32_t, 3>>({rest.data(), rest.size()});
    if (words[1] != UINT32_MAX && words[2] == 0) std::ranges::copy(bytes_of(nowhere), rest.begin() + 8);
    rest = rest.subspan(std::min<size_t>(size_t{4} + words[0], rest.size()));
  }
}

template <class Take>
void for_each_live_range(Dwarf_Die& die, const Take& take) {
  Dwarf_Addr base = 0;
  Dwarf_Addr first = 0;
  Dwarf_Addr end = 0;
  for (ptrdiff_t next = 0; (next = dwarf_ranges(&die, next, &base, &first, &end)) > 0;) {
    if (first > 1 && first < end) take(AddressRange{first, end});
  }
}

std::string name_of(Dwarf_Die function) {
  const char* name = text_of(function, DW_AT_linkage_name);
  if (name == nullptr) name = text_of(function, DW_AT_name);
  return name != nullptr ? demangle(name) : "";
}

Dwarf_Die unit_of(Dwarf_Die die) {
  Dwarf_Die unit{};
  dwarf_diecu(&die, &unit, nullptr, nullptr);
  return unit;
}

std::string_view folder_of(Dwarf_Die unit) {
  const char* folder = text_of(unit, DW_AT_comp_dir);
  return folder != nullptr ? folder : "";
}

// Where a prefix map has put "." in both, the file's path does not start from the folder.
std::string joined(std::string_view folder, std::string_view file) {
  const bool stands_alone = file.starts_with("./") && !folder.starts_with('/');
  return (std::filesystem::path(stands_alone ? "" : folder) / file).lexically_normal();
}

}  // namespace

std::string demangle(const std::string& name) {
  if (!name.starts_with("_Z")) return name;
  const std::unique_ptr<char, decltype(&free)> plain(
      abi::__cxa_demangle(name.c_str(), nullptr, nullptr, nullptr), free);
  return plain ? plain.get() : name;
}

Dwarf* DebugInfo::dwarf() {
  if (!std::exchange(opened_, true)) {
    if (elf_.word_bytes() == 4) hide_dropped_code(elf_);
    dwarf_.reset(dwarf_begin_elf(elf_.handle(), DWARF_C_READ, nullptr));
    index_units();
  }
  return dwarf_.get();
}

// Clang writes no .debug_aranges, which libdw's own look-up needs.
void DebugInfo::index_units() {
  Dwarf_Die unit;
  for (Dwarf_CU* next = nullptr;
       dwarf_get_units(dwarf_.get(), next, &next, nullptr, nullptr, &unit, nullptr) == 0;) {
    for_each_live_range(unit, [&](AddressRange range) { units_[range.first] = {range, unit}; });
  }
}

Dwarf_CFI* DebugInfo::call_frames() { return dwarf_getcfi(dwarf()); }

const DebugInfo::Function* DebugInfo::find_in(const std::map<Address, Function>& entries, Address address) {
  const auto after = entries.upper_bound(address);
  if (after == entries.begin() || !std::prev(after)->second.range.holds(address)) return nullptr;
  return &std::prev(after)->second;
}

const DebugInfo::Function* DebugInfo::unit_at(Address address) {
  return dwarf() != nullptr ? find_in(units_, address) : nullptr;
}

const DebugInfo::Function* DebugInfo::function_at(Address address) {
  const Function* unit = unit_at(address);
  if (unit != nullptr && find_in(functions_, address) == nullptr) {
    walk(unit->die, [&](Dwarf_Die& die) {
      if (dwarf_tag(&die) == DW_TAG_subprogram) {
        for_each_live_range(die, [&](AddressRange range) { functions_[range.first] = {range, die}; });
      }
      return true;
    });
  }
  return find_in(functions_, address);
}

std::vector<StackFrame> DebugInfo::look_up(Address address) {
  const Symbol* symbol = elf_.function_at(address);
  std::vector<StackFrame> frames{
      {symbol != nullptr ? demangle(std::string(symbol->name)) : "", "", 0, address}};
  const Function* function = function_at(address);
  if (function == nullptr) return frames;

  Dwarf_Die unit = unit_of(function->die);
  Dwarf_Files* files = nullptr;
  dwarf_getsrcfiles(&unit, &files, nullptr);
  // The symbol of a static C++ function has its class and namespace, which its entry here lacks.
  const bool symbol_is_better =
      symbol != nullptr && symbol->name.starts_with("_Z") && !contains(symbol->name, ".");
  if (std::string name = name_of(function->die); !name.empty() && !symbol_is_better)
    frames[0].function = std::move(name);
  walk(function->die, [&](Dwarf_Die& scope) {
    if (dwarf_tag(&scope) == DW_TAG_subprogram || dwarf_haspc(&scope, address) != 1) return false;
    if (dwarf_tag(&scope) == DW_TAG_inlined_subroutine) {
      frames.back().file =
          path_in(unit, dwarf_filesrc(files, number_of(scope, DW_AT_call_file), nullptr, nullptr));
      frames.back().line = static_cast<int>(number_of(scope, DW_AT_call_line));
      frames.push_back({name_of(scope), "", 0, address});
    }
    return true;
  });
  if (Dwarf_Line* line = dwarf_getsrc_die(&unit, address)) {
    frames.back().file = path_in(unit, dwarf_linesrc(line, nullptr, nullptr));
    dwarf_lineno(line, &frames.back().line);
  }
  std::ranges::reverse(frames);
  return frames;
}

const std::vector<StackFrame>& DebugInfo::frames_at(Address address) {
  std::vector<StackFrame>& frames = known_[address];
  if (frames.empty()) frames = look_up(address);
  return frames;
}

StackFrame DebugInfo::definition_at(Address address) {
  StackFrame frame = frames_at(address).back();
  if (const Function* function = function_at(address)) {
    Dwarf_Die die = function->die;
    dwarf_decl_line(&die, &frame.line);
  }
  return frame;
}

Enumerators DebugInfo::enumerators_of(std::string_view name, Address address) {
  const Function* function = function_at(address);
  return function != nullptr ? enum_types_.find(name, function->die) : Enumerators();
}

std::string_view DebugInfo::folder_at(Address address) {
  const Function* unit = unit_at(address);
  return unit != nullptr ? folder_of(unit->die) : "";
}

const SourceFiles& DebugInfo::source_files() {
  return source_files_ ? *source_files_ : source_files_.emplace(elf_);
}

std::string DebugInfo::path_in(Dwarf_Die unit, const char* file) {
  if (file == nullptr) return "";
  const std::string name = joined(folder_of(unit), file);
  return source_files().path_of(name).value_or(name);
}

std::string DebugInfo::recorded_path(std::string_view file, Address address) {
  return joined(file.starts_with('/') ? "" : folder_at(address), file);
}

std::string DebugInfo::unstamped_path(std::string_view file, Address address) {
  std::string name = recorded_path(file, address);
  std::string best = name;
  const Function* unit = unit_at(address);
  if (unit == nullptr) return best;
  Dwarf_Die die = unit->die;
  Dwarf_Files* files = nullptr;
  size_t count = 0;
  if (dwarf_getsrcfiles(&die, &files, &count) != 0) return best;
  size_t longest_tail = 0;
  for (size_t index = 0; index < count; ++index) {
    const std::string path = path_in(die, dwarf_filesrc(files, index, nullptr, nullptr));
    if (path == name) return name;
    if (!path.starts_with('/') || common_tail(name, path) <= longest_tail) continue;
    longest_tail = common_tail(name, path);
    best = path;
  }
  return best;
}

std::string DebugInfo::full_path(std::string_view file, Address address) {
  std::string name = recorded_path(file, address);
  if (std::optional<std::string> path = source_files().path_of(name)) return std::move(*path);
  // Reading a table of lines is slow.
  return change_time_ns(name) ? name : unstamped_path(file, address);
}

std::map<std::string, std::string> DebugInfo::unit_files() {
  std::map<std::string, std::string> files;
  dwarf();
  for (const auto& [address, unit] : units_) {
    if (const char* file = text_of(unit.die, DW_AT_name))
      files.emplace(joined(folder_of(unit.die), file), file);
  }
  return files;
}

}  // namespace manx
