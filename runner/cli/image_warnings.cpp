#include "cli/image_warnings.hpp"

#include "system/notices.hpp"

namespace manx {

void warn_about(const Image& image) {
  if (image.processor().is_host || !image.elf().address_of("manx_main")) return;
  if (const std::optional<MissingHandler> missing = image.processor().check_fault_handlers(image.elf()))
    warn({image.path()},
         "fault capture is not installed, so a crash may show as a timeout\n  " + missing->cause,
         missing->next);
}

}  // namespace manx
