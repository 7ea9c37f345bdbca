// lost_calls.hpp: sees to it that the compiler leaves every call of a faked function for the linker.
//
// A compiler inlines or drops a call of a function whose body it sees, and rewrites one of a function that it
// knows, such as printf. A macro of the function's name hides the call altogether. A file where that may have
// happened is compiled again, with the fewest options that prevent it. If it cannot be, the link is refused.
#pragma once
#include <map>
#include <optional>
#include <set>
#include <string>
#include <utility>

#include "linker/fake.hpp"
#include "linker/recompiler.hpp"
#include "linker/trial_image.hpp"

namespace manx::linking {

// Files that are in doubt only if no other file calls the fake, by the fake's symbol.
struct Doubts {
  // The file has a function of that name, with the linkage of the other language.
  std::map<std::string, std::string> other_language;
  // The file may have a macro or an inline function of that name. With the advice for it.
  std::map<std::string, std::pair<std::string, std::string>> unread;
};

class LostCalls {
 public:
  LostCalls(const Fakes& fakes, LinkLine& line, CompileCommands& commands, Recompiler& recompiler);

  // `original` is as the build made it, and `code` is its machine code. Gives an object to link in its place,
  // if one is needed. Throws InputError.
  std::optional<ObjectFile> keep_calls_of(const ObjectFile& original, const ObjectFile& code,
                                          const TrialImage& image);

  [[nodiscard]] const Doubts& doubts() const { return doubts_; }

 private:
  class File;

  const Fakes& fakes_;
  CompileCommands& commands_;
  Recompiler& recompiler_;
  std::set<std::string> built_ins_;
  std::map<std::string, std::string> symbols_by_name_;
  Doubts doubts_;
};

}  // namespace manx::linking
