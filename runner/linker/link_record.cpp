#include "linker/link_record.hpp"

#include <filesystem>
#include <fstream>
#include <utility>

#include "linker/compiler_command.hpp"
#include "support/error.hpp"

namespace manx {

std::string link_record_path(const std::string& image) { return image + ".link.json"; }

void record_link(const std::vector<std::string>& words) {
  // Ninja deletes its response files after the link.
  CompileEntry entry{.folder = std::filesystem::current_path(), .words = with_response_files(words, "")};
  entry.source = output_of_command(entry.words);
  if (entry.source.empty() || entry.source.native().starts_with("/dev/")) return;
  entry.words.insert(entry.words.begin(), std::filesystem::read_symlink("/proc/self/exe"));
  // Like the image, it is not worth a wait for the disk.
  std::ofstream(link_record_path(entry.source)) << compile_database_text({&entry, 1});
}

std::optional<CompileEntry> read_link_record(const std::string& image) {
  const std::string path = link_record_path(image);
  if (std::error_code missing; !std::filesystem::exists(path, missing)) return std::nullopt;
  constexpr const char* advice = "delete the image, and build it again";
  std::vector<CompileEntry> entries = read_compile_database(path, advice);
  if (entries.size() != 1) throw InputError({path}, "this is not the command of one link", advice);
  return std::move(entries.front());
}

}  // namespace manx
