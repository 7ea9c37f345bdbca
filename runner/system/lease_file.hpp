// lease_file.hpp: files that all users of a farm share. A lease file is locked, and says who holds it. The
// kernel unlocks it when its holder dies. Any call that writes may throw InputError.
#pragma once
#include <optional>
#include <string>
#include <string_view>

#include "system/descriptor.hpp"

namespace manx {

struct LeaseFile {
  Descriptor file;
  Descriptor folder;  // holds a second lock, which deleting the file does not release
};

// Empty if someone else holds it. A new file is open to all users if it `is_for_all`.
std::optional<LeaseFile> take_lease_file(const std::string& path, std::string_view text, bool is_for_all);

// Its text, unless it is free. The text is empty if its holder's file was deleted.
std::optional<std::string> read_lease_file(const std::string& path);

// These ignore the lock. A file that is missing reads as empty.
std::string read_shared_file(const std::string& path);
void write_shared_file(const std::string& path, std::string_view text);

}  // namespace manx
