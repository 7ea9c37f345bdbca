// folder.hpp: where things lie in the folder of a farm's results. Each path is also a page's address.
#pragma once
#include <cstdint>
#include <string>

#include "cli/tool_reports.hpp"
#include "tools/farm/farm_file.hpp"

namespace manx::farm::folder {

constexpr const char* usual = default_farm_folder;
constexpr const char* history = "history.db";
constexpr const char* lock = "farm.lock";  // held while a run is under way

inline std::string run(int64_t id) { return "runs/" + std::to_string(id) + '/'; }

// These lie in a run's folder. A browser shows a .txt, where it would save a .log.
inline std::string build_key(std::string_view name, std::string_view platform) {
  return plain_name(name) + '@' + plain_name(platform);
}
inline std::string build_log(std::string_view name, std::string_view platform) {
  return "logs/" + build_key(name, platform) + ".txt";
}
inline std::string console(std::string_view board) { return "consoles/" + plain_name(board) + ".txt"; }
inline std::string package(int64_t id) { return "run-" + std::to_string(id) + ".tar.gz"; }
constexpr const char* publish_log = "publish.txt";

}  // namespace manx::farm::folder
