#include "frameworks/unity/main_course.hpp"

#include <fmt/format.h>

#include "frameworks/unity/run_records.hpp"
#include "frameworks/unity/suite_name.hpp"
#include "support/text.hpp"

namespace manx {

Job call_into_main(const Test& entry, uint32_t request) {
  return {.test = &entry, .arguments = std::string(bytes_of(Unsigned128{request}))};
}

std::optional<int> exit_status_of(const Attempt& attempt) {
  return attempt.ending == Attempt::Ending::crashed ? attempt.crash.exit_status : std::nullopt;
}

TestNamer::TestNamer(const Image& image) : image_(image), debug_info_(image.elf()) {
  for (const Symbol& function : image.elf().functions()) functions_.emplace(function.name, function.address);
  const std::span<char> runs = image.elf().section(unity::runs_section);
  for (const unity::RunRecord& run : unity::runs_in({runs.data(), runs.size()})) {
    if (run.key != 0) names_by_key_.emplace(run.key, run.name);
  }
}

std::string TestNamer::given_name(const CheckEvent& announcement) const {
  const std::vector<Value>& values = announcement.values;
  if (values.size() < 2 || values[1].bytes.size() != sizeof(uint32_t)) return "";
  const auto found = names_by_key_.find(load<uint32_t>(values[1].bytes));
  return found != names_by_key_.end() ? found->second : values[0].bytes;
}

StackFrame TestNamer::identify(const CheckEvent& announcement) {
  std::string name = given_name(announcement);
  const std::string_view bare = std::string_view(name).substr(0, name.find('('));
  Address address = image_.elf().code_address(announcement.site);
  if (address == 0 || !image_.elf().is_code(address))
    address = functions_.contains(bare) ? functions_[bare] : 0;
  StackFrame test = address != 0 ? debug_info_.definition_at(address) : StackFrame();
  if (test.file.empty()) test.file = image_.dispatcher()->file;

  // The fixture add-on names a test with its group. RUN_TEST(tests[i].run) names none.
  const std::string function = test.function.substr(0, test.function.find_first_of("(."));
  if (function.starts_with("TEST_") && contains(bare, ".")) {
    test.function = name;
  } else {
    const bool is_name =
        !bare.empty() && (bare == function || bare.size() != name.size() || contains(name, " "));
    test.function =
        fmt::format("{}.{}", suite_for_file(test.file), is_name || function.empty() ? name : function);
  }
  test.function = printable(test.function);
  test.file = printable(test.file);
  return test;
}

}  // namespace manx
