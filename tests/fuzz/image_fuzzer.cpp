// Any file must be an image, or be refused with an InputError.
#include <sys/mman.h>

#include "image/measured_names.hpp"
#include "linker/table_entries.hpp"
#include "plan/selection.hpp"
#include "system/output_file.hpp"

using namespace manx;

extern "C" int LLVMFuzzerTestOneInput(const char* data, size_t size) {
  const Descriptor file(memfd_create("image", 0));
  write_all(file.get(), {data, size});
  try {
    const Image image("/proc/self/fd/" + std::to_string(file.get()));
    const PlanSubject subject{&image, "pc"};
    const std::vector<Plan> plans = make_plans({&subject, 1}, {});
    for (const Job& job : plans.at(0))
      static_cast<void>(image.elf().function_at(image.function_of(*job.test)));
    static_cast<void>(image.elf().constant_segments());
    measured_names(image);
    read_sites(image.elf().section(".debug_manx_sites"), image.elf().word_bytes());
    read_stamp(image.elf().section(".debug_manx_sources"));
  } catch (const InputError&) {
  }
  try {
    std::string object(data, size);
    for (const linking::TableEntry& entry : linking::table_entries(object))
      linking::cut_entry(object, entry, 0);
  } catch (const InputError&) {
  }
  return 0;
}
