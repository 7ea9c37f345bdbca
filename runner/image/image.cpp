#include "image/image.hpp"

#include <fmt/format.h>

#include <algorithm>
#include "image/other_frameworks.hpp"
#include "support/text.hpp"
#include "system/processes.hpp"

namespace manx {
namespace {

InputError damaged(const std::string& path) {
  return {
      {path}, "the image's list of tests is damaged", "build it again, with one version of Manx throughout"};
}

}  // namespace

Image::Image(std::string path) : Image(std::move(path), false) {}

Image::Image(std::string path, bool is_part) : path_(std::move(path)), elf_(path_) {
  refuse_unknown_machine(elf_);
  const std::span<char> records = elf_.section(MANX_SECTION_RECORDS);
  if (records.empty()) {
    const bool is_stripped = elf_.section(".symtab").empty() || elf_.address_of("manx_main");
    throw InputError({path_},
                     is_stripped ? "the image is stripped, or is not a Manx image: it has no list of tests"
                                 : "this is not a Manx image",
                     "give the file as manx_add_tests builds it, without strip or -s");
  }
  // For the tests, their jobs and their reports.
  expect_allocations(8 * records.size());
  tests_.reserve(records.size() / 48);
  if (!read_records(records, elf_.word_bytes(), [this](const Record& record) { take(record); }))
    throw damaged(path_);
  if (anchor_ == 0) {
    throw InputError({path_}, "the image never calls manx_main",
                     "call it from main or a task, or drop OWN_MAIN");
  }
  processor_ = &find_processor(elf_, processor_name_);
  refuse_other_frameworks(elf_, path_, dispatcher_ ? dispatcher_->framework->library() : "");
  const auto in_source_order = [](const Test& a, const Test& b) {
    return a.file.data() == b.file.data() ? a.line < b.line
                                          : std::tie(a.file, a.line) < std::tie(b.file, b.line);
  };
  if (!std::ranges::is_sorted(tests_, in_source_order)) std::ranges::stable_sort(tests_, in_source_order);
  link_parameters();
  std::ranges::for_each(tests_, check_options);
  link_fixtures();
  make_files_absolute();
  if (!is_part && !processor_->is_host) join_parts();
}

void Image::add_listed_tests(std::span<const ListedTest> listed) {
  tests_.reserve(tests_.size() + listed.size());
  uint32_t place = 0;
  for (const ListedTest& test : listed) add_listed_test(test, ++place);
}

// An editor then finds them, whichever folder the compiler ran in.
void Image::make_files_absolute() {
  DebugInfo debug_info(elf_);
  std::map<std::pair<std::string_view, std::string_view>, std::string_view> paths;
  auto entry = paths.end();
  for (Test& test : tests_) {
    const std::string_view folder = test.file.starts_with('/') ? "" : debug_info.folder_at(function_of(test));
    if (entry == paths.end() || entry->first != std::pair(folder, test.file))
      entry = paths.try_emplace({folder, test.file}).first;
    std::string_view& path = entry->second;
    if (path.empty()) path = keep({printable(debug_info.full_path(test.file, function_of(test)))});
    test.file = path;
  }
}

void Image::add_listed_test(const ListedTest& listed, uint32_t place) {
  Test& test = tests_.emplace_back(*dispatcher_);
  test.name = test.base_name = keep({printable(listed.name)});
  test.suite = &suite_named(test.name.substr(0, test.name.find('.')));
  test.file = keep({printable(listed.file)});
  test.line = listed.line;
  test.listed_key = listed.key;
  if (!listed.key) test.listed_place = place;
}

void Image::take(const Record& record) {
  switch (record.kind) {
    case *MANX_RECORD_IMAGE:
      if (record.number != MANX_WIRE_VERSION) {
        throw InputError({path_},
                         fmt::format("the image speaks wire version {}, and this runner version {}",
                                     record.number, MANX_WIRE_VERSION),
                         "build it with the Manx that this runner came with");
      }
      anchor_ = record.address;
      board_ = printable(unquote(record.text).value_or(std::string(record.text)));
      return;
    case *MANX_RECORD_PROCESSOR:
      processor_name_ = record.name;
      return;
    case *MANX_RECORD_HOSTOPS:
      hostops_ = record.name;
      return;
    case *MANX_RECORD_HOOK:
      hooks_.emplace(record.name, record.address);
      return;
    case *MANX_RECORD_BATCH_BUFFER:
      batch_buffer_ = {record.address, record.address + record.number};
      return;
    case *MANX_RECORD_SETUP:
      suite_named(keep({printable(record.name)})).setup = record.address;
      return fixtures_.push_back(record);
    case *MANX_RECORD_TEARDOWN:
      suite_named(keep({printable(record.name)})).teardown = record.address;
      return fixtures_.push_back(record);
    case *MANX_RECORD_SIGNATURE:
      open_parameters_ = &parameters_[full_name(record)];
      open_parameters_->clear();
      return;
    case *MANX_RECORD_PARAMETER:
      if (open_parameters_ == nullptr) throw damaged(path_);
      open_parameters_->push_back(
          {record.name, record.file, static_cast<ManxKind>(record.number & 15), record.number >> 8});
      return;
    case *MANX_RECORD_TEST:
    case *MANX_RECORD_FOREIGN_TEST:
      return add_test(record, TestKind::plain);
    case *MANX_RECORD_MANUAL_TEST:
      add_test(record, TestKind::plain);
      tests_.back().is_manual = true;
      return;
    case *MANX_RECORD_DISPATCHER:
      add_test(record, TestKind::plain);
      dispatcher_ = tests_.back();
      tests_.pop_back();
      return;
    case *MANX_RECORD_FRAMEWORK:
      foreign_framework_ = find_framework(record.name);
      return;
    case *MANX_RECORD_TEST_WITH:
      return add_test(record, TestKind::with_parameters);
    case *MANX_RECORD_STEP:
      return add_test(record, TestKind::step);
    case *MANX_RECORD_SENTENCE:
      sentence_ = record;
      return;
    case *MANX_RECORD_STORY_STEP:
      return add_story_step(record);
    case *MANX_RECORD_CASE:
      return add_test(record, TestKind::case_of_test);
    default:
      throw damaged(path_);
  }
}

void Image::add_test(const Record& record, TestKind kind) {
  if (tests_.size() == max_tests_in_image) {
    throw InputError({path_}, fmt::format("the image has more than {} tests", max_tests_in_image),
                     "split it");
  }
  if (record.address == 0) {
    throw InputError({path_}, "the linker dropped the table of tests", "link with binutils 2.36 or later");
  }
  if (record.file != raw_file_) {
    raw_file_ = record.file;
    shown_file_ = keep({printable(record.file)});
  }
  Test test{.file = shown_file_,
            .line = static_cast<int>(record.number),
            .kind = kind,
            .is_cpp = record.is_cpp,
            .entry = record.address,
            .image = this};
  test.name = test.base_name = full_name(record);
  const std::string_view suite = test.name.substr(0, test.name.find('.'));
  test.suite =
      !tests_.empty() && tests_.back().suite->name == suite ? tests_.back().suite : &suite_named(suite);

  static const Framework* const own_framework = find_framework("manx");
  const bool is_foreign = record.kind == *MANX_RECORD_FOREIGN_TEST || record.kind == *MANX_RECORD_DISPATCHER;
  test.framework = is_foreign ? foreign_framework_ : own_framework;
  if (test.framework == nullptr) throw damaged(path_);
  frameworks_.insert(test.framework);
  const bool text_is_arguments = kind == TestKind::case_of_test || is_foreign;
  const std::string_view options = text_is_arguments ? "" : record.text;
  auto parsed = options_.find(options);
  if (parsed == options_.end())
    parsed = options_.emplace(options, parse_test_options(options, test.place())).first;
  test.options = &parsed->second;
  if (text_is_arguments && !record.text.empty())
    test.name = keep({test.base_name, "(", printable(record.text), ")"});
  tests_.push_back(test);
}

void Image::link_parameters() {
  std::map<std::string_view, Test*> takers;
  for (Test& test : tests_) {
    if (test.kind != TestKind::with_parameters && test.kind != TestKind::step) continue;
    test.parameters = &parameters_[test.name];
    takers[test.name] = &test;
  }
  for (Test& test : tests_) {
    if (test.kind != TestKind::case_of_test) continue;
    const auto taker = takers.find(test.base_name);
    if (taker == takers.end()) throw damaged(path_);
    if (taker->second->kind == TestKind::step) {
      throw InputError(test.place(), fmt::format("{} is a STEP, so it cannot have a CASE", test.base_name),
                       "define it with TEST_WITH, or run it in a scenario");
    }
    taker->second->has_cases = true;
    test.options = taker->second->options;
    test.parameters = taker->second->parameters;
  }
}

Suite& Image::suite_named(std::string_view name) {
  return suites_.try_emplace(name, Suite{name}).first->second;
}

std::string_view Image::keep(std::initializer_list<std::string_view> parts) {
  size_t size = 0;
  for (const std::string_view part : parts) size += part.size();
  char* const first = static_cast<char*>(names_.allocate(size + 1, 1));
  char* end = first;
  for (const std::string_view part : parts) end = std::ranges::copy(part, end).out;
  *end = 0;
  return {first, size};
}

std::string_view Image::full_name(const Record& record) {
  constexpr std::string_view suite_prefix = MANX_SYMBOL_PREFIX;
  constexpr std::string_view name_separator = MANX_SYMBOL_SEPARATOR;
  const size_t separator = record.name.find(name_separator, suite_prefix.size());
  if (separator == npos) throw damaged(path_);
  const std::string_view name =
      keep({record.name.substr(suite_prefix.size(), separator - suite_prefix.size()), ".",
            record.name.substr(separator + name_separator.size())});
  const bool is_plain = std::ranges::all_of(name, [](char c) { return c > ' ' && c <= '~'; });
  return is_plain ? name : keep({printable(name)});
}

const Test* Image::find(std::string_view name) const {
  if (by_name_.empty()) {
    by_name_.reserve(tests_.size());
    for (const Test& test : tests_) by_name_.emplace(test.name, &test);
  }
  const auto found = by_name_.find(name);
  return found == by_name_.end() ? nullptr : found->second;
}

// The test's entry takes each argument into a variable of the parameter's name.
const Enumerators& Image::enumerators_of(const Test& test, const Parameter& parameter) const {
  if (test.image != this) return test.image->enumerators_of(test, parameter);
  const auto [entry, is_new] = enumerators_.try_emplace(&parameter);
  if (is_new) entry->second = DebugInfo(elf_).enumerators_of(parameter.name, function_of(test));
  return entry->second;
}

Address Image::function_of(const Test& test) const {
  return elf_.code_address(test.entry + static_cast<Address>(load<int32_t>(elf_.bytes_from(test.entry))));
}

}  // namespace manx
