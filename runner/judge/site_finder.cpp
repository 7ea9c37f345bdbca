#include "judge/site_finder.hpp"

#include <fmt/format.h>

#include <filesystem>
#include <set>

#include "judge/later_code.hpp"
#include "support/text.hpp"
#include "support/text_file.hpp"

namespace manx {
namespace {

// A label this near a return address is that call's own: a jump and another call cannot fit between.
uint64_t reach_of_label(const ElfFile& elf) { return elf.is_arm() ? 4 : 6; }

// How far a destructor or instrumentation may push the label from its call.
constexpr uint64_t reach_of_function = 4096;

bool same_file(std::string_view a, std::string_view b) {
  return std::filesystem::path(a).filename() == std::filesystem::path(b).filename();
}

}  // namespace

const std::vector<Site>& SiteFinder::sites() {
  if (!sites_) sites_ = read_sites(image_.elf().section(".debug_manx_sites"), image_.elf().word_bytes());
  return *sites_;
}

std::span<const Site> SiteFinder::sites_within(AddressRange range) {
  return {std::ranges::lower_bound(sites(), range.first, {}, &Site::address),
          std::ranges::lower_bound(sites(), std::max(range.first, range.end), {}, &Site::address)};
}

const SiteFinder::Source& SiteFinder::source(std::string_view file, Address address) {
  // Only an absolute name is its own key.
  if (const auto known = sources_.find(file); known != sources_.end() && file.starts_with('/'))
    return known->second;
  const std::string path = debug_info_.full_path(file, address);
  const auto [entry, is_new] = sources_.try_emplace(path, Source{printable(path)});
  if (is_new && !image_.elf().is_older_than(path)) {
    try {
      entry->second.text = std::make_unique<SourceFile>(read_file(path));
    } catch (const InputError&) {
      // The report then has the place and the values, and no text.
    }
  }
  return entry->second;
}

size_t SiteFinder::place_in_line(const Site& site) {
  // Checks of one line have consecutive counters, so the farthest gives the place.
  uint32_t place = 0;
  for (const Site& other : sites_within(
           {site.address - std::min(site.address, reach_of_function), site.address + reach_of_function})) {
    if (other.line == site.line && other.counter < site.counter && other.file == site.file)
      place = std::max(place, site.counter - other.counter);
  }
  return place;
}

FoundSite SiteFinder::with_text(FoundSite found, Address address, std::string_view suffix, const Site* site) {
  const auto& [path, file] = source(found.file, address);
  found.file = path;
  if (file == nullptr) return found;
  const std::vector<SourceFile::Call> calls = file->calls_at(found.line);
  const auto fits = [&](const SourceFile::Call& call) {
    if (!call.macro.ends_with(suffix)) return call.macro.starts_with("TEST_");
    const std::string_view stem = call.macro.substr(0, call.macro.size() - suffix.size());
    return stem.empty() || stem == "CHECK" || stem == "REQUIRE" || call.macro.starts_with("TEST_");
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
  return found;
}

FoundSite SiteFinder::find(Address return_address, std::string_view suffix, const Test* test) {
  const Address address = return_address & ~Address{image_.elf().is_arm()};
  std::span<const Site> near = sites_within({address, address + reach_of_label(image_.elf()) + 1});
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
  FoundSite found{std::string(site->file), site->line, "", unquote(site->text).value_or(""), {}};
  for (const Site& other : near) {
    if (other.line != site->line || other.file != site->file)
      found.rivals.push_back(printable(fmt::format("{}:{}", other.file, other.line)));
  }
  found = with_text(std::move(found), address, suffix, site);
  if (found.rivals.empty()) allow_for_folding(found, address, test);
  return found;
}

// lld keeps the records of only one of the functions that it folds, so their symbols are the only trace.
void SiteFinder::allow_for_folding(FoundSite& found, Address address, const Test* test) {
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
  const std::string_view own_name = test->base_name.substr(test->base_name.find('.') + 1);
  if (debug_info_.frames_at(address - 1)
          .back()
          .function.ends_with(fmt::format("_{}_0dot_{}", test->suite->name, own_name)))
    return;
  found.rivals = {fmt::format("{}:{}", found.file, found.line)};
  found.file = test->file;
  found.line = test->line;
  found.call.clear();
}

std::optional<FoundSite> SiteFinder::find_check_after(const StackFrame& place) {
  const Symbol* function = image_.elf().function_at(place.address);
  if (function == nullptr) return std::nullopt;
  const SourceFile* file = source(place.file, place.address).text.get();
  const std::vector<Stretch> later = file != nullptr ? code_after(*file, place.line) : std::vector<Stretch>();
  const auto is_later = [&](int line) {
    if (file == nullptr) return line > place.line;
    const std::vector<SourceFile::Call> calls = file->calls_at(line);
    const size_t at =
        calls.empty() ? file->code().find_first_not_of(" \t", file->start_of(line)) : calls.back().begin;
    return std::ranges::any_of(
        later, [&](const Stretch& stretch) { return stretch.first <= at && at < stretch.end; });
  };

  const Site* first = nullptr;
  for (const Site& site : sites_within({function->address, function->address + function->size + 1})) {
    const bool is_check = site.text.empty() && same_file(site.file, place.file);
    if (is_check && is_later(site.line) && (first == nullptr || site.line < first->line)) first = &site;
  }
  if (first != nullptr) return with_text({std::string(first->file), first->line}, first->address, "?", first);
  if (file == nullptr) return std::nullopt;

  if (checking_functions_.empty()) {
    for (const Site& site : sites()) {
      const Symbol* owner = site.text.empty() ? image_.elf().function_at(site.address - 1) : nullptr;
      const std::string name = owner != nullptr ? demangle(std::string(owner->name)) : "";
      const std::string_view plain = std::string_view(name).substr(0, name.find_first_of("(.<", 1));
      checking_functions_.emplace(plain.substr(plain.rfind(':') + 1));
    }
  }
  const std::optional<size_t> call = find_checking_call(*file, later, checking_functions_);
  if (!call) return std::nullopt;
  return FoundSite{place.file, file->line_at(*call), file->text_of_line(file->line_at(*call)), "", {}};
}

}  // namespace manx
