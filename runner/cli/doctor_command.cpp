// doctor_command.cpp: `manx doctor` says which tools and permissions are missing, and how to get them.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <filesystem>
#include <fstream>

#include "cli/commands.hpp"
#include "cli/tools.hpp"
#include "processor/processor.hpp"
#include "support/duration.hpp"
#include "support/text.hpp"
#include "system/child_process.hpp"
#include "system/interruption.hpp"
#include "system/port_names.hpp"
#include "system/processes.hpp"

namespace manx {
namespace {

namespace fs = std::filesystem;
using Version = std::pair<int, int>;

constexpr Version retains_sections{2, 36};

struct Finding {
  std::string what;
  bool is_good = false;
  std::string detail;  // what was found, or the next step
};

// The first line that a command prints, if it succeeds.
std::optional<std::string> answer_of(const std::vector<std::string>& command) try {
  const Pipe input = Pipe::to_child();
  Pipe output = Pipe::from_child();
  ChildProcess child(command, {input.theirs.get(), output.theirs.get(), output.theirs.get()});
  output.theirs = Descriptor();
  const Instant deadline = Clock::now() + std::chrono::seconds(30);
  std::string text;
  while (read_available(output.ours.get(), text)) {
    if (Clock::now() > deadline || text.size() > 1 << 20) return std::nullopt;
    wait_readable({output.ours.get()}, deadline);
  }
  if (child.wait() != 0) return std::nullopt;
  return printable(text.substr(0, text.find('\n')));
} catch (const std::system_error&) {
  return std::nullopt;
}

// The last word that has the form of one, since a vendor's own number may come first.
Version version_in(std::string_view line) {
  Version found;
  for (const std::string_view word : split(line, " ")) {
    Version version;
    if (std::sscanf(std::string(word).c_str(), "%3d.%3d", &version.first, &version.second) == 2)
      found = version;
  }
  return found;
}

// Any of `programs` will do.
Finding tool(const std::vector<std::string>& programs, std::string_view package, Version least = {}) {
  for (const std::string& program : programs) {
    const std::optional<std::string> line = answer_of({program, "--version"});
    if (!line) continue;
    if (version_in(*line) >= least) return {program, true, *line};
    return {program, false,
            fmt::format("install {}.{} or later; this is {}", least.first, least.second, *line)};
  }
  return {programs.front(), false, fmt::format("sudo apt install {}", package)};
}

// A compiler that lacks the file prints only its name.
Finding library(const std::string& compiler, const CrossTools::Library& wanted) {
  const std::string file(wanted.file);
  const std::string path = answer_of({compiler, "-print-file-name=" + file}).value_or("");
  if (path.starts_with('/')) return {file, true, fs::weakly_canonical(path)};
  return {file, false, fmt::format("sudo apt install {}", wanted.package)};
}

std::vector<Finding> findings_for_qemu(const Processor& processor) {
  const CrossTools& tools = processor.family->tools;
  const std::string prefix(tools.prefix);
  std::vector<Finding> findings{tool({prefix + "g++"}, tools.compiler_package),
                                tool({prefix + "as"}, tools.assembler_package, retains_sections)};
  for (const CrossTools::Library& wanted : tools.libraries)
    findings.push_back(library(prefix + "g++", wanted));
  findings.push_back(tool({std::string(processor.qemu)}, processor.qemu_package));
  return findings;
}

// The first processor of each family but the host's.
std::vector<const Processor*> one_of_each_family() {
  std::vector<const Processor*> found;
  for (const Processor* processor : all_processors()) {
    if (!processor->is_host && std::ranges::count(found, processor->family, &Processor::family) == 0)
      found.push_back(processor);
  }
  return found;
}

std::string names_in(const ProcessorFamily* family) {
  std::vector<std::string_view> names;
  for (const Processor* processor : all_processors()) {
    if (processor->family == family) names.push_back(processor->name);
  }
  return fmt::to_string(fmt::join(names, " and "));
}

Finding ptrace_permission() {
  int scope = 0;
  std::ifstream("/proc/sys/kernel/yama/ptrace_scope") >> scope;
  if (scope <= 1 || (scope == 2 && user_id() == 0)) return {"ptrace", true, "Yama allows it"};
  return {"ptrace", false, "sudo sysctl kernel.yama.ptrace_scope=1"};
}

Finding port_permission(const std::string& port) {
  const std::optional<std::string> advice = how_to_get_access(port);
  return {port, !advice, advice.value_or("you may use it")};
}

std::vector<std::string> entries_of(const char* folder, std::initializer_list<std::string_view> parts) {
  std::vector<std::string> paths;
  std::error_code missing;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder, missing)) {
    const std::string name = entry.path().filename();
    if (std::ranges::any_of(parts, [&](std::string_view part) { return contains(name, part); }))
      paths.push_back(entry.path());
  }
  std::ranges::sort(paths);
  return paths;
}

Finding probe_rules() {
  for (const char* folder : {"/etc/udev/rules.d", "/lib/udev/rules.d", "/usr/lib/udev/rules.d"}) {
    const std::vector<std::string> rules = entries_of(folder, {"openocd"});
    if (!rules.empty()) return {"udev rules", true, rules.front()};
  }
  return {"udev rules", false,
          "copy OpenOCD's 60-openocd.rules to /etc/udev/rules.d, or only root has probes"};
}

std::vector<Finding> findings_for_boards(std::vector<std::string> ports) {
  std::vector<Finding> findings{tool({"openocd"}, "openocd"), probe_rules()};
  if (ports.empty()) ports = entries_of("/dev", {"ttyACM", "ttyUSB"});
  if (ports.empty()) findings.push_back({"serial port", false, "none on USB: plug a board in"});
  for (const std::string& port : ports) findings.push_back(port_permission(port));
  return findings;
}

std::vector<Finding> findings_for_tools() {
  std::vector<Finding> findings;
  for (const Command& command : program_commands()) {
    if (command.program.empty()) continue;
    const std::string path = path_of_tool(command);
    findings.push_back({"manx " + command.name, !path.empty(), path.empty() ? how_to_get_tools : path});
  }
  return findings;
}

// Returns whether nothing is missing.
bool report(std::string_view purpose, const std::vector<Finding>& findings) {
  std::string text = fmt::format("{}\n", purpose);
  for (const Finding& finding : findings)
    text += fmt::format("  {:8}{:24} {}\n", finding.is_good ? "ok" : "MISSING", finding.what, finding.detail);
  print_output(printable(text));
  return std::ranges::all_of(findings, &Finding::is_good);
}

ExitCode examine_machine(const std::vector<std::string>& ports) {
  const bool has_pc = report("To test on the PC",
                             {tool({"cmake"}, "cmake", {3, 21}), tool({"make", "ninja"}, "make"),
                              tool({"g++", "clang++"}, "g++"), tool({"as"}, "binutils", retains_sections)});
  // A project needs only the tools of its own processor.
  bool has_qemu = false;
  std::vector<std::string> debuggers{"gdb-multiarch"};
  for (const Processor* processor : one_of_each_family()) {
    has_qemu |=
        report("To test under QEMU, for " + names_in(processor->family), findings_for_qemu(*processor));
    debuggers.push_back(fmt::format("{}gdb", processor->family->tools.prefix));
  }
  report("To debug, and for backtraces on the PC (optional)",
         {tool({"gdb"}, "gdb"), tool({"gdbserver"}, "gdbserver"), tool(debuggers, "gdb-multiarch"),
          ptrace_permission()});
  report("To test on a board (optional)", findings_for_boards(ports));
  report("To design tests, and for a farm (optional)", findings_for_tools());
  const bool has_ports =
      std::ranges::all_of(ports, [](const std::string& port) { return port_permission(port).is_good; });
  return has_pc && has_qemu && has_ports ? exit_passed : exit_rig;
}

}  // namespace

Command doctor_command() {
  const auto ports = std::make_shared<std::vector<std::string>>();
  return {"doctor",
          "Say which tools and permissions are missing",
          "manx doctor --port /dev/ttyACM0",
          {{"--port", "DEVICE", "Check this serial port, and not all that are on USB",
            [ports](const std::string& port) { ports->push_back(port); }}},
          [ports] { return examine_machine(*ports); }};
}

}  // namespace manx
