#include "system/port_names.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <glob.h>
#include <grp.h>
#include <libserialport.h>
#include <sys/stat.h>
#include <unistd.h>

#include <filesystem>
#include <fstream>

namespace manx {
namespace {

std::vector<std::string> expand(const std::string& pattern) {
  glob_t found{};
  glob(pattern.c_str(), 0, nullptr, &found);
  std::vector<std::string> paths(found.gl_pathv, found.gl_pathv + found.gl_pathc);
  globfree(&found);
  return paths;
}

}  // namespace

std::vector<std::string> matching_ports(const std::string& pattern) {
  if (access(pattern.c_str(), F_OK) == 0 || errno == EACCES) return {pattern};
  std::vector<std::string> paths = expand(pattern);
  // A link may outlive its device.
  std::erase_if(paths, [](const std::string& path) { return access(path.c_str(), F_OK) != 0; });
  return paths;
}

std::string describe_usb_ports() {
  std::string text;
  if (sp_port** ports = nullptr; sp_list_ports(&ports) == SP_OK) {
    for (sp_port** port = ports; *port != nullptr; ++port) {
      if (sp_get_port_transport(*port) != SP_TRANSPORT_USB) continue;
      const char* description = sp_get_port_description(*port);
      text += fmt::format("\n  there is {}: {}", sp_get_port_name(*port),
                          description != nullptr ? description : "");
    }
    sp_free_port_list(ports);
  }
  return text.empty() ? "\n  no USB serial port is plugged in" : text;
}

std::string port_holder(const std::string& path) {
  namespace fs = std::filesystem;
  std::error_code gone;
  const fs::path device = fs::canonical(path, gone);
  for (const fs::path link : expand("/proc/[0-9]*/fd/*")) {
    const fs::path process = link.parent_path().parent_path();
    if (fs::read_symlink(link, gone) != device || process.filename() == std::to_string(getpid())) continue;
    std::string name;
    std::getline(std::ifstream(process / "comm"), name);
    return fmt::format("{} (process {})", name, process.filename().string());
  }
  return "";
}

std::optional<std::string> how_to_get_access(const std::string& port) {
  if (faccessat(AT_FDCWD, port.c_str(), R_OK | W_OK, AT_EACCESS) == 0) return std::nullopt;
  struct stat status{};
  if (stat(port.c_str(), &status) != 0) return "plug the board in; under WSL, attach it with usbipd";
  const group* owners = getgrgid(status.st_gid);
  if (owners == nullptr || status.st_gid == 0 || (status.st_mode & S_IWGRP) == 0)
    return "no permission: add a udev rule that gives it to the group dialout";
  return fmt::format("no permission: sudo usermod -aG {} $USER, then log in again", owners->gr_name);
}

}  // namespace manx
