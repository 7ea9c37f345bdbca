// Any text must be a test list, a table, requirements, a port's address or a build's list, or be refused with
// an InputError.
#include "format/source_file.hpp"
#include "plan/table.hpp"
#include "plan/test_list.hpp"
#include "project/dependencies.hpp"
#include "project/image_list.hpp"
#include "report/requirements.hpp"
#include "system/tcp.hpp"

using namespace manx;

namespace {

template <class Call>
void allow_refusal(const Call& call) {
  try {
    call();
  } catch (const InputError&) {
  }
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const char* data, size_t size) {
  const std::string_view text(data, size);
  const std::vector<Parameter> parameters = {{"light", "T", static_cast<ManxKind>(size % 11), 8},
                                             {"duty", "int", MANX_KIND_SIGNED, 4}};
  const Test test{.name = "a.b", .base_name = "a.b", .parameters = &parameters};
  allow_refusal([&] {
    for (const ListEntry& entry : parse_test_list(text, "x"))
      allow_refusal([&] { bind_arguments(test, entry.arguments, 4, {}); });
  });
  allow_refusal([&] {
    for (const TableRow& row : parse_table(text, "x", test)) bind_arguments(test, row.arguments, 8, {});
  });
  allow_refusal([&] {
    if (is_network_port(text)) parse_tcp_address(text);
  });
  allow_refusal([&] { parse_requirements(text, "x"); });
  parse_image_list(text);
  inputs_in_make_rule(std::string(text));
  const SourceFile source{std::string(text)};
  for (const SourceFile::Call& call : source.calls_at(1)) static_cast<void>(source.text_of(call));
  return 0;
}
