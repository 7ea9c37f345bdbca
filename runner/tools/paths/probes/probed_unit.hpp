// probed_unit.hpp: one translation unit of an image, with probes in all the functions that can take them.
#pragma once
#include "tools/instrument/instrumenter.hpp"
#include "tools/paths/probes/layout.hpp"
#include "tools/paths/source/macro_uses.hpp"

namespace manx::paths {

class ProbedUnit {
 public:
  // Reads it. Only one thread may do so at a time. Throws InputError or RigError.
  ProbedUnit(const instrument::WantedUnit& wanted, std::span<const Layout> layouts,
             instrument::Instrumenter& tool);

  // A function whose probes the compiler refuses goes without. Empty if none has any. Throws as above.
  std::optional<instrument::InstrumentedUnit> compile(instrument::Instrumenter& tool,
                                                      std::string_view prelude);

  [[nodiscard]] const CompileEntry& entry() const { return *files_.entry; }

  // Of each function that the unit has, why it has no probes here. Empty if it has them.
  [[nodiscard]] const std::map<const Layout*, std::string>& obstacles() const { return obstacles_; }

 private:
  void match(std::vector<Function> functions, std::span<const Layout> layouts);
  void read_expanded(const clang::Parsing& parsing, const std::set<std::string>& files,
                     std::span<const Layout> layouts);
  void refuse(const Layout* layout, std::string obstacle);
  bool refuse_those_named_in(std::string_view messages, bool needs_error);
  [[nodiscard]] instrument::FileEdits edits() const;

  instrument::UnitFiles files_;
  std::map<std::string, ExpandedFile> expanded_;
  std::map<const Layout*, Function> probed_;  // as read from the expanded text
  std::map<const Layout*, std::string> obstacles_;
};

}  // namespace manx::paths
