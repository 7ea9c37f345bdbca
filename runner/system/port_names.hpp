// port_names.hpp: what this computer knows of its serial ports.
#pragma once
#include <optional>
#include <string>
#include <vector>

namespace manx {

// The paths that exist and match `pattern`, which may be a plain path.
std::vector<std::string> matching_ports(const std::string& pattern);

// A line for each USB serial port, each after a newline, or a line that says there is none.
std::string describe_usb_ports();

// "minicom (process 412)", for another process that has `path` open. Empty if none can be seen.
std::string port_holder(const std::string& path);

// The next step for a user who cannot open the port. Nothing if it can be opened.
std::optional<std::string> how_to_get_access(const std::string& port);

}  // namespace manx
