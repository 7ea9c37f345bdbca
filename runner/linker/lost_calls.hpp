// lost_calls.hpp: makes sure that the compiler leaves every call of a faked function for the linker.
//
// A compiler inlines or drops a call of a function whose body it sees, and rewrites one of a function that it
// knows, such as printf. A macro of the function's name hides the call altogether. A file where that may have
// happened is compiled again, with the fewest options that prevent it. If it cannot be, the link is refused.
#pragma once
#include <optional>

#include "linker/hazards.hpp"

namespace manx::linking {

class LostCalls {
 public:
  LostCalls(const Fakes& fakes, CompileCommands& commands, Recompiler& recompiler)
      : fakes_(fakes), commands_(commands), recompiler_(recompiler) {}

  // `original` is as the build made it, and `code` is its machine code, compiled with any further `options`.
  // Gives an object to link in its place, if one is needed. Throws InputError.
  std::optional<ObjectFile> keep_calls_of(const ObjectFile& original, const ObjectFile& code,
                                          const Words& options, const TrialImage& image);

  [[nodiscard]] const Suspects& suspects() const { return suspects_; }

 private:
  // The original's code, or what its source gives with more options.
  struct Version {
    ObjectFile code;
    Words options;
    SourceAnalysis analysis;
    std::vector<Hazard> hazards;
  };

  Version examine(ObjectSource& source, ObjectFile code, const Words& options, const TrialImage& image);
  Version fix_hazards(ObjectSource& source, const std::vector<Hazard>& hazards, const TrialImage& image);
  [[nodiscard]] bool may_not_link(const ObjectFile& copy, const ObjectFile& code,
                                  const TrialImage& image) const;

  const Fakes& fakes_;
  CompileCommands& commands_;
  Recompiler& recompiler_;
  Suspects suspects_;
};

}  // namespace manx::linking
