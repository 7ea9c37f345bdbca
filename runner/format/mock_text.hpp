// mock_text.hpp: words the failure of an expected call, from what <manx/detail/mock_wire.h> describes.
#pragma once
#include <optional>

#include "elf/mock_types.hpp"
#include "events/failure.hpp"
#include "format/call_sites.hpp"
#include "wire/messages.hpp"

namespace manx {

bool is_mock_failure(const CheckEvent& event);

class MockText {
 public:
  MockText(const ElfFile& elf, DebugInfo& debug_info, CallSites& sites)
      : elf_(elf), debug_info_(debug_info), sites_(sites) {}

  // Without its place, which is the event's site.
  FailureData describe(const CheckEvent& event, const CallSite& site, const Test& test);

 private:
  class Message;

  const ElfFile& elf_;
  DebugInfo& debug_info_;
  CallSites& sites_;
  std::optional<MockTypes> types_;  // read at the first failure
};

}  // namespace manx
