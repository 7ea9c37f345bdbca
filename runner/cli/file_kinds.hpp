// file_kinds.hpp: tells what a file is by how it begins, so that an output replaces only its own kind.
#pragma once
#include <cstdint>
#include <string>
#include <string_view>

namespace manx {

enum class FileKind : uint8_t {
  unknown,
  source,
  program,
  database,
  results,  // JSON Lines
  figures,  // the JSON of any other command
  other_json,
  junit,
  testlink,
  xmi,
  svg,
  other_xml,
  page,
  tap,
  pdf,
  workbook,
  document,
  test_list,  // that a command wrote
  trace,      // of requirements, as CSV
  log
};

// What an option of this name writes: "--tap" gives tap. For "-o", source.
FileKind kind_written_by(std::string_view option);

// Unknown also if there is no such file.
FileKind kind_of_file(const std::string& path);

// Throws InputError if there is a file at `path` that is not empty, and not of this kind. Where its content
// does not tell, its extension does. `writer` is for the message.
void refuse_other_kind(const std::string& path, FileKind kind, std::string_view writer);

// Not a device, a pipe, or a stream that the shell has opened.
bool is_plain_file(const std::string& path);

}  // namespace manx
