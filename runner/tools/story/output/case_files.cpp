#include "tools/story/output/case_files.hpp"

#include "support/error.hpp"
#include "system/interruption.hpp"
#include "system/notices.hpp"
#include "system/output_file.hpp"

namespace manx::story {

void write_in_pieces(const std::string& path, std::string head, size_t count,
                     const std::function<std::string(size_t)>& piece,
                     const std::function<std::string()>& tail) {
  handle_signals();
  WholeFile file(path);
  Progress progress(count);
  std::string text = std::move(head);
  for (size_t index = 0; index <= count; ++index) {
    progress.show(index, path);
    text += index < count ? piece(index) : tail();
    if (was_interrupted()) throw RigError("interrupted while writing " + path, "");
    if (text.size() < write_size && index < count) continue;
    file.write(text);
    text.clear();
  }
  file.commit();
}

}  // namespace manx::story
