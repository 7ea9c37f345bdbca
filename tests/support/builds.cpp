#include "tests/support/builds.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>

#include <algorithm>

namespace tests {

Words configure_command(const Path& project, const Path& folder, const Build& build) {
  Words words{"cmake",
              "-GNinja",
              "-S",
              project,
              "-B",
              folder,
              "-DCMAKE_C_FLAGS=" + build.flags,
              "-DCMAKE_CXX_FLAGS=" + build.flags,
              "-DCMAKE_PROJECT_INCLUDE=" + (source_folder() / "tests/support/cache_parts.cmake").string(),
              "-DPARTS_CACHE=" + (work_folder() / "parts_cache").string()};
  if (build.board != "pc") {
    const Path toolchains = installed_prefix() / "share/manx/toolchains";
    return words + Words{"--toolchain", toolchains / "auto.cmake", "-DMANX_BOARD=" + build.board} +
           (build.compiler == "gcc" ? Words{}
                                    : Words{"-DMANX_TOOLCHAIN=arm-clang", "-DMANX_CLANG=" + build.compiler});
  }
  return words + Words{"-DCMAKE_PREFIX_PATH=" + installed_prefix().string(),
                       "-DCMAKE_C_COMPILER=" + build.compiler,
                       std::string("-DCMAKE_CXX_COMPILER=") + (build.compiler == "gcc" ? "g++" : "clang++")};
}

std::string build_image(const std::string& project, const std::string& target, const Build& build) {
  std::string name = fmt::format("{} {} {} {}", project, build.board, build.compiler, build.flags);
  std::ranges::replace_if(name, [](char c) { return std::isalnum(c) == 0; }, '_');
  const Path folder = work_folder() / name;
  std::filesystem::create_directories(folder);
  const manx::Descriptor lock(open(folder.c_str(), O_RDONLY | O_CLOEXEC));
  flock(lock.get(), LOCK_EX);
  if (!std::filesystem::exists(folder / "build.ninja"))
    must_run(configure_command(source_folder() / project, folder, build));
  must_run({"ninja", "-C", folder, "-j2", target});
  return folder / (build.board == "pc" ? target : target + ".elf");
}

Words back_ends(const Build& build) {
  return build.board == "pc" ? Words{"stdio"} : Words{"uart", "semihosting"};
}

std::string fixture(const std::string& name, const Build& build, std::string back_end) {
  if (back_end.empty()) back_end = back_ends(build).front();
  return build_image("tests/fixtures", name + '_' + back_end, build);
}

Words target_objects() {
  const Path parts = Path(fixture("plans")).parent_path() / "manx_parts/CMakeFiles";
  Words objects;
  for (const char* part : {"manx_target.dir", "manx_hostops_stdio.dir", "manx_default_main.dir"}) {
    for (const auto& entry : std::filesystem::recursive_directory_iterator(parts / part)) {
      if (entry.path().extension() == ".o") objects.push_back(entry.path());
    }
  }
  return objects;
}

}  // namespace tests
