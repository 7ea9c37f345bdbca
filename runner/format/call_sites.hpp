// call_sites.hpp: turns a check's return address into its file, line and text.
//
// A wrong line is worse than none. So an address that several checks share names them all, and text is
// shown only from a source file that is the one that was compiled.
#pragma once
#include <algorithm>
#include <map>
#include <memory>
#include "elf/debug_info.hpp"
#include "format/source_file.hpp"
#include "image/image.hpp"

namespace manx {

struct CallSite {
  std::string file;  // empty if it is not known
  int line = 0;
  std::string call;                              // as in the source; empty if that cannot be trusted
  std::string literal;                           // the message of a FAIL or SKIP, or the format of a NOTE
  std::vector<std::string_view> argument_names;  // as SourceFile gives them
  std::vector<std::string> rivals;  // "file:line" of other checks that the linker folded into this one
};

class CallSites {
 public:
  CallSites(const Image& image, DebugInfo& debug_info) : image_(image), debug_info_(debug_info) {}

  // `suffix` is what the macro's name ends with. `test`, if its own check is among rivals, decides.
  CallSite find(Address return_address, std::string_view suffix, const Test* test);

  // The enum that an operand of the check has as its type, if any.
  Enumerators enumerators_at(const CallSite& site, Address return_address);

  // Of the file at `path`, or 0 if it may not be the one that was compiled.
  uint64_t checksum_of(const std::string& path) { return source_at(path).checksum; }

 private:
  struct Source {
    std::string path;                  // absolute and printable
    std::unique_ptr<SourceFile> text;  // null if it cannot be trusted
    uint64_t checksum = 0;
  };

  const std::vector<Site>& sites();
  std::span<const Site> sites_within(AddressRange range);
  const Source& source(std::string_view file, Address address);
  const Source& source_at(const std::string& path);
  CallSite with_text(CallSite found, Address address, std::string_view suffix, const Site* site);
  size_t place_in_line(const Site& site);
  void allow_for_folding(CallSite& found, Address address, const Test* test);

  const Image& image_;
  DebugInfo& debug_info_;
  std::optional<std::vector<Site>> sites_;
  std::map<std::pair<std::string_view, std::string>, std::string> paths_;  // by folder and name
  std::map<std::string, Source, std::less<>> sources_;
};

}  // namespace manx
