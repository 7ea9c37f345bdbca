// test.hpp: one entry of an image's table, as the runner knows it.
#pragma once
#include <manx/wire.h>

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "support/bytes.hpp"
#include "support/duration.hpp"

namespace manx {

class Framework;
class Image;

struct TestOptions {
  std::optional<Duration> timeout;
  std::optional<uint64_t> stack_bytes;
  std::vector<std::string_view> boards;     // globs; empty for every board
  std::vector<std::string_view> elsewhere;  // boards that are declared to exist
  std::vector<std::string_view> tags;       // each with its @
  std::vector<std::pair<std::string_view, std::string_view>>
      classes;  // a parameter, and what --generate gives it
};

// Reads "timeout=2s stack=1k on=qemu-m3 @slow index=0..7". Throws InputError.
TestOptions parse_test_options(std::string_view text, Place place);

struct Parameter {
  std::string_view name;
  std::string_view type;
  ManxKind kind = MANX_KIND_OTHER;
  size_t size = 0;
};

struct Suite {
  std::string_view name;
  Address setup = 0;  // table entries, or 0
  Address teardown = 0;
};

enum class TestKind : uint8_t { plain, with_parameters, step, case_of_test };

// A step that the stories run around the cases with certain tags.
enum class TagHook : uint8_t { none, before, after };

struct Test {
  std::string_view name;       // suite.name, and for a CASE its arguments too
  std::string_view base_name;  // suite.name
  std::string_view file;       // absolute, if the image tells where it was compiled
  int line = 0;
  TestKind kind = TestKind::plain;
  TagHook tag_hook = TagHook::none;
  bool is_cpp = false;
  bool has_cases = false;
  bool is_manual = false;
  uint8_t part = 1;                    // of a split image
  uint32_t listed_place = 0;           // from 1, for a test that a dispatcher runs. It only goes forward.
  std::optional<uint64_t> listed_key;  // in place of that, for a dispatcher that takes any order
  Address entry = 0;
  const Image* image = nullptr;
  const Framework* framework = nullptr;
  const Suite* suite = nullptr;
  const TestOptions* options = nullptr;
  const std::vector<Parameter>* parameters = nullptr;  // null for a plain test

  [[nodiscard]] Place place() const { return {file, line}; }
};

// Throws InputError for an option that does not suit the test. Its parameters must be known.
void check_options(const Test& test);

}  // namespace manx
