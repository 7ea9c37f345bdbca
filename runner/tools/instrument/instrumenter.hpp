// instrumenter.hpp: compiles edited copies of the user's files with the user's own commands, and links copies
// of images with them. All that it writes lies in a temporary folder, which goes with it.
#pragma once
#include <atomic>
#include <filesystem>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "system/helper_program.hpp"
#include "system/temporary_folder.hpp"
#include "tools/instrument/built_image.hpp"
#include "tools/instrument/parsed_unit.hpp"
#include "tools/instrument/redirected_counters.hpp"

namespace manx::instrument {

struct InstrumentedUnit {
  const CompileEntry* original = nullptr;
  CompileEntry copy;
  CapturedRun compiler;  // its messages name the original files and lines

  [[nodiscard]] bool has_compiled() const { return compiler.status == 0; }
};

// The target's side of a tool: a C file of src/features/probes/, which includes link.h.
struct Probes {
  std::string file;                 // such as "mutants.c"
  std::vector<std::string> macros;  // NAME=VALUE
};

struct InstrumentedImage {
  std::string path;  // it has the original's file name
  CapturedRun linker;

  [[nodiscard]] bool has_linked() const { return linker.status == 0; }
};

class Instrumenter {
 public:
  // `prelude` declares what the edits call, in text that suits C89 and C++. `options` follow the user's.
  // Several threads may call it. Throws InputError or RigError, but not for an error in the code.
  InstrumentedUnit compile(const UnitFiles& unit, const FileEdits& edits, std::string_view prelude,
                           const std::vector<std::string>& options = {});

  // What the user's preprocessor makes of the edited files. Throws InputError or RigError.
  std::string preprocess(const UnitFiles& unit, const FileEdits& edits);

  // Those of `units` that the image links take the place of their originals. No other thread may be at work.
  // Throws InputError or RigError, but not for a link that fails.
  InstrumentedImage link(const BuiltImage& image, std::span<const InstrumentedUnit> units,
                         const Probes& probes);

  // An empty one, for the caller's own files.
  std::filesystem::path new_folder();

 private:
  std::string compile_probes(const CompileEntry& link, const Probes& probes);

  TemporaryFolder folder_;
  RedirectedCounters counters_{folder_.path()};
  std::atomic<size_t> folder_count_ = 0;
};

}  // namespace manx::instrument
