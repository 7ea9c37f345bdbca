#include "tools/paths/probes/probed_images.hpp"

#include <fmt/format.h>

#include <future>

#include "support/parallel.hpp"
#include "support/shown_path.hpp"
#include "support/text.hpp"
#include "system/notices.hpp"
#include "system/text_file.hpp"
#include "tools/paths/probes/probed_unit.hpp"

namespace manx::paths {
namespace {

instrument::Probes runtime_for(std::span<const Layout> layouts) {
  size_t counters = 0;
  for (const Layout& layout : layouts) counters = std::max(counters, layout.branches.size());
  return {"paths.c",
          {fmt::format("MANX_PATHS_FUNCTIONS={}", layouts.size()),
           fmt::format("MANX_PATHS_BITS={}", layouts.empty() ? 0 : layouts.back().end_bit()),
           fmt::format("MANX_PATHS_COUNTERS={}", counters)}};
}

}  // namespace

ProbedImages::ProbedImages(const std::deque<instrument::BuiltImage>& images,
                           std::span<const Layout> layouts) {
  std::set<std::string> files;
  for (const Layout& layout : layouts) files.insert(layout.function->file);
  const std::vector<instrument::WantedUnit> wanted = instrument::units_with(files, images);
  Progress progress(2 * wanted.size());
  std::deque<ProbedUnit> units;
  for (const instrument::WantedUnit& unit : wanted) {
    progress.show(units.size(), shown_path(unit.entry->source.native()));
    units.emplace_back(unit, layouts, tool_);
  }

  const std::string prelude = read_file(std::filesystem::read_symlink("/proc/self/exe").parent_path() /
                                        "../share/manx/src/features/probes/paths.h");
  std::vector<std::packaged_task<std::optional<instrument::InstrumentedUnit>()>> tasks;
  for (ProbedUnit& unit : units) tasks.emplace_back([&] { return unit.compile(tool_, prelude); });
  run_in_parallel(tasks.size(), 0, [&](size_t index) {
    progress.show(units.size() + index, shown_path(units[index].entry().source.native()));
    tasks[index]();
  });
  std::vector<instrument::InstrumentedUnit> compiled;
  for (size_t index = 0; index < units.size(); ++index) {
    if (std::optional<instrument::InstrumentedUnit> unit = tasks[index].get_future().get())
      compiled.push_back(std::move(*unit));
    for (const auto& [layout, obstacle] : units[index].obstacles()) {
      Placing& placing = placings_[layout->number];
      placing.has_probes |= obstacle.empty();
      if (!placing.obstacle.empty()) continue;
      placing.obstacle = obstacle;
      placing.unit = printable(shown_path(units[index].entry().source.native()));
    }
  }

  for (const instrument::BuiltImage& image : images) {
    const instrument::InstrumentedImage copy = tool_.link(image, compiled, runtime_for(layouts));
    if (!copy.has_linked()) {
      throw InputError({image.path()},
                       "it does not link with the probes:\n" + indent(trim(copy.linker.output), "    "),
                       "if they do not fit, give fewer sources, or choose functions with --only");
    }
    paths_.push_back(copy.path);
  }
}

void ProbedImages::describe(size_t function, Evidence& evidence) const {
  const auto found = placings_.find(function);
  evidence.is_in_image = found != placings_.end();
  if (!evidence.is_in_image || found->second.obstacle.empty()) return;
  const Placing& placing = found->second;
  if (placing.has_probes) {
    evidence.gap = fmt::format("its copy in {} is not counted, since {}", placing.unit, placing.obstacle);
  } else {
    evidence.obstacle = placing.obstacle;
  }
}

}  // namespace manx::paths
