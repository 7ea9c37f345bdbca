#include "linker/trial_image.hpp"

#include <algorithm>

#include "elf/elf_file.hpp"

namespace manx::linking {

TrialImage::TrialImage(const std::string& path, const Fakes& fakes) : fakes_(fakes) {
  const ElfFile image(path);
  for (const Symbol& function : image.functions()) functions_.emplace(function.name);
}

bool TrialImage::runs_code_of(const ObjectFile& object, const std::string& except) const {
  if (object.kind == ObjectFile::Kind::shared) return true;
  return std::ranges::any_of(object.symbols, [&](const ObjectSymbol& symbol) {
    if (!symbol.is_function || !symbol.is_defined() || symbol.name == except || !has(symbol.name))
      return false;
    const Fake* fake = fakes_.find(symbol.name);
    return fake == nullptr || fake->calls_real || fake->spares_own_file;
  });
}

}  // namespace manx::linking
