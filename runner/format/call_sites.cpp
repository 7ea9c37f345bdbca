#include "format/call_sites.hpp"

#include <fmt/format.h>

#include <filesystem>
#include <set>

#include "image/symbol_names.hpp"
#include "support/text.hpp"

namespace manx {
namespace {

// How far a destructor or instrumentation may push the label from its call.
constexpr uint64_t reach_of_function = 4096;

bool same_file(std::string_view a, std::string_view b) {
  return std::filesystem::path(a).filename() == std::filesystem::path(b).filename();
}

}  // namespace

const std::vector<Site>& CallSites::sites() {
  if (!sites_) sites_ = read_sites(image_.elf().section(MANX_SECTION_SITES), image_.elf().word_bytes());
  return *sites_;
}

std::span<const Site> CallSites::sites_within(AddressRange range) {
  return {std::ranges::lower_bound(sites(), range.first, {}, &Site::address),
          std::ranges::lower_bound(sites(), std::max(range.first, range.end), {}, &Site::address)};
}

const CallSites::Source& CallSites::source(std::string_view file, Address address) {
  // Only an absolute name means the same in every translation unit.
  const auto [name, is_new_name] =
      paths_.try_emplace({file.starts_with('/') ? "" : debug_info_.folder_at(address), std::string(file)});
  if (is_new_name) name->second = debug_info_.full_path(file, address);
  return source_at(name->second);
}

const CallSites::Source& CallSites::source_at(const std::string& path) {
  const auto [entry, is_new] = sources_.try_emplace(path);
  Source& source = entry->second;
  if (!is_new) return source;
  source.path = printable(path);
  if (std::optional<std::string> text = debug_info_.source_files().compiled_text(path)) {
    source.checksum = source_checksum(*text);
    source.text = std::make_unique<SourceFile>(std::move(*text));
  }
  return source;
}

size_t CallSites::place_in_line(const Site& site) {
  // Checks of one line have consecutive counters, so the farthest gives the place.
  uint32_t place = 0;
  for (const Site& other : sites_within(
           {site.address - std::min(site.address, reach_of_function), site.address + reach_of_function})) {
    if (other.line == site.line && other.counter < site.counter && other.file == site.file)
      place = std::max(place, site.counter - other.counter);
  }
  return place;
}

CallSite CallSites::with_text(CallSite found, Address address, std::string_view suffix, const Site* site) {
  const auto& [path, file, checksum] = source(found.file, address);
  found.file = path;
  if (file == nullptr) return found;
  const std::vector<SourceFile::Call> calls = file->calls_at(found.line);
  const auto fits = [&](const SourceFile::Call& call) {
    if (contains(call.macro, "_Expect")) return suffix.empty();
    if (!call.macro.ends_with(suffix)) return call.macro.starts_with("TEST_");
    const std::string_view stem = call.macro.substr(0, call.macro.size() - suffix.size());
    return stem.empty() || stem == "CHECK" || stem == "REQUIRE" || call.macro.starts_with("TEST_") ||
           stem.starts_with("FAKE_");
  };
  const auto fitting = static_cast<size_t>(std::ranges::count_if(calls, fits));
  const SourceFile::Call* call = nullptr;
  if (fitting == 1) call = &*std::ranges::find_if(calls, fits);
  const size_t place = fitting > 1 && site != nullptr ? place_in_line(*site) : SIZE_MAX;
  if (place < calls.size() && fits(calls[place])) call = &calls[place];
  // With no call of ours on the line, it is a macro of the user's.
  found.call = call != nullptr ? file->text_of(*call) : file->text_of_line(found.line);
  // Clang gives the last line of a call, and GCC the first.
  if (call != nullptr) found.line = call->first_line;
  if (call != nullptr) found.argument_names = file->names_of_arguments(*call);
  return found;
}

CallSite CallSites::find(Address return_address, std::string_view suffix, const Test* test) {
  const Address address = image_.elf().code_address(return_address);
  std::span<const Site> near = sites_within({address, address + image_.processor().label_reach + 1});
  if (near.empty()) {
    const StackFrame& frame = debug_info_.frames_at(address - 1).front();
    if (frame.line == 0) return {};
    near = sites_within({address, address + reach_of_function});
    const auto own = std::ranges::find_if(
        near, [&](const Site& site) { return site.line == frame.line && same_file(site.file, frame.file); });
    if (own == near.end()) return with_text({frame.file, frame.line}, address, suffix, nullptr);
    near = {own, 1};
  }
  near = {near.begin(), std::ranges::upper_bound(near, near.front().address, {}, &Site::address)};

  const Site* site = &near.front();
  for (const Site& other : near.subspan(1)) {
    const auto is_below_test = [&](const Site& candidate) {
      return test != nullptr && candidate.line >= test->line &&
             source(candidate.file, address).path == test->file;
    };
    if (is_below_test(other) && (!is_below_test(*site) || other.line < site->line)) site = &other;
  }
  CallSite found{std::string(site->file), site->line, "", unquote(site->text).value_or("")};
  for (const Site& other : near) {
    if (other.line != site->line || other.file != site->file)
      found.rivals.push_back(printable(fmt::format("{}:{}", other.file, other.line)));
  }
  found = with_text(std::move(found), address, suffix, site);
  if (found.rivals.empty()) allow_for_folding(found, address, test);
  return found;
}

Enumerators CallSites::enumerators_at(const CallSite& site, Address return_address) {
  // Any further argument is a count or a message.
  for (const std::string_view name :
       std::span(site.argument_names).first(std::min<size_t>(site.argument_names.size(), 2))) {
    Enumerators values = debug_info_.enumerators_of(name, image_.elf().code_address(return_address) - 1);
    if (!values.empty()) return values;
  }
  return {};
}

// lld keeps the records of only one of the functions that it folds, so their symbols are the only trace.
void CallSites::allow_for_folding(CallSite& found, Address address, const Test* test) {
  const Symbol* function = image_.elf().function_at(address - 1);
  if (function == nullptr) return;
  const std::span<const Symbol> symbols = image_.elf().functions_starting_at(function->address);
  if (symbols.size() < 2) return;
  std::set<std::string> names;
  for (const Symbol& symbol : symbols) {
    names.insert(demangle(std::string(symbol.name.substr(0, symbol.name.find('.')))));
  }
  if (names.size() < 2) return;
  found.rivals.emplace_back("its twin in an identical function");
  if (test == nullptr || image_.function_of(*test) != function->address) return;
  if (written_name(debug_info_.frames_at(address - 1).back().function) == test->base_name) return;
  found.rivals = {fmt::format("{}:{}", found.file, found.line)};
  found.file = test->file;
  found.line = test->line;
  found.call.clear();
  found.argument_names.clear();
}

}  // namespace manx
