#include "host_checks/golden.hpp"

#include <fmt/format.h>

#include <filesystem>

#include <algorithm>
#include "host_checks/diff.hpp"
#include "support/shown_path.hpp"
#include "support/text.hpp"
#include "system/output_file.hpp"
#include "system/text_file.hpp"

namespace manx {
namespace {

namespace fs = std::filesystem;

// A longer name may have been cut short on its way.
bool is_plain_name(std::string_view name) {
  const auto is_plain = [](char c) { return is_word_byte(c) || contains(" +-./", {&c, 1}); };
  const std::string parts = fmt::format("/{}/", name);
  return name.size() < MANX_WIRE_WINDOW_BYTES && std::ranges::all_of(name, is_plain) &&
         !contains(parts, "//") && !contains(parts, "/.");
}

// A link could lead anywhere, and need not lead to anything yet.
bool passes_link(fs::path path, const fs::path& name) {
  std::error_code ignored;
  return std::ranges::any_of(name,
                             [&](const fs::path& part) { return fs::is_symlink(path /= part, ignored); });
}

}  // namespace

void GoldenFiles::judge(std::span<const CheckEvent* const> events, Findings& findings) {
  const fs::path root =
      folder.empty() ? fs::path(findings.job().test->file).replace_filename("golden") : fs::path(folder);
  std::vector<Block> blocks;
  for (const CheckEvent* event : events) {
    const std::string_view name = text_at(*event, 0);
    const uint64_t size = number_at(*event, 1);
    Block block{event, root / name, ""};
    for (size_t index = 2; index < event->values.size(); ++index) block.bytes += event->values[index].bytes;
    if (!is_plain_name(name) || passes_link(root, name)) {
      findings.fail(event,
                    {quote(name) + " is not a file in the golden folder",
                     {},
                     {},
                     {{"next", "use letters, digits and _-./ with no dot first, and no symbolic link"}}});
    } else if (size > MANX_WIRE_GOLDEN_BYTES) {
      findings.fail(event, {fmt::format("golden data of {} bytes is over the limit of {} MiB", size,
                                        MANX_WIRE_GOLDEN_BYTES >> 20)});
    } else if (size != block.bytes.size()) {
      findings.fail(event, {fmt::format("the data for golden file '{}' is null", name)});
    } else {
      blocks.push_back(std::move(block));
    }
  }
  // What a test made before it went wrong is no model for later runs.
  if (may_write && findings.result().verdict == Verdict::pass) return write(blocks, findings);
  for (const Block& block : blocks) compare(block, findings);
}

void GoldenFiles::compare(const Block& block, Findings& findings) const {
  const std::string_view shown = shown_path(block.path);
  const std::string next = may_write ? "it is written only when the rest of the test passes"
                                     : "if the test is right, run it with --update-golden";
  std::error_code ignored;
  if (!fs::is_regular_file(block.path, ignored))
    return findings.fail(block.event,
                         {fmt::format("golden file {} is missing", shown), {}, {}, {{"next", next}}});
  try {
    const std::string expected = read_file(block.path);
    if (expected == block.bytes) return;
    findings.fail(block.event, {fmt::format("the data differs from golden file {}", shown),
                                count_of(block.bytes.size(), "byte") + " (+)",
                                count_of(expected.size(), "byte") + " (-)",
                                {{"", show_difference(expected, block.bytes)}, {"next", next}}});
  } catch (const InputError& error) {
    findings.doubt(error.what());
  }
}

void GoldenFiles::write(std::span<const Block> blocks, Findings& findings) {
  const std::lock_guard lock(mutex_);
  for (const Block& block : blocks) {
    const size_t hash = std::hash<std::string>()(block.bytes);
    if (hashes_.try_emplace(fs::absolute(block.path), hash).first->second == hash) continue;
    return findings.fail(
        block.event, {fmt::format("this run has other data too for golden file {}", shown_path(block.path)),
                      {},
                      {},
                      {{"next", "give each test and platform that differs its own name"}}});
  }
  for (const Block& block : blocks) {
    try {
      if (fs::is_regular_file(block.path) && read_file(block.path) == block.bytes) continue;
      fs::create_directories(fs::absolute(block.path).parent_path());
      write_whole_file(block.path, block.bytes);
      written.push_back(printable(shown_path(block.path)));
    } catch (const std::runtime_error& error) {
      findings.doubt(error.what());
    }
  }
}

}  // namespace manx
