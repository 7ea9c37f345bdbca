#include "control/instruction_counter.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include <algorithm>
#include "system/interruption.hpp"
#include "system/output_file.hpp"

namespace manx {
namespace {

RigError cannot_count() {
  return {"QEMU did not give its count of instructions", "run again, with QEMU 5.2 or later"};
}

}  // namespace

InstructionCounter::InstructionCounter(const Image& image)
    : mark_(image.elf().code_address(image.elf().address_of("manx_bench_mark").value_or(0))),
      count_(image.elf().address_of("manx_bench_instructions").value_or(0)),
      pc_(image.processor().pc) {}

void InstructionCounter::prepare(std::vector<std::string>& command, std::vector<int>& descriptors) {
  is_armed_ = false;
  if (mark_ == 0) return;
  monitor_ = Pipe::both_ways();
  unread_.clear();
  // At 8 ns for each instruction, the machine's clocks keep near the real time.
  if (std::ranges::count(command, "-icount") == 0) command.insert(command.end(), {"-icount", "shift=3"});
  command.insert(command.end(), {"-chardev", fmt::format("socket,id=counter,fd={}", descriptors.size()),
                                 "-mon", "chardev=counter,mode=control"});
  descriptors.push_back(monitor_.theirs.get());
}

void InstructionCounter::arm(GdbStub& stub) {
  monitor_.theirs = Descriptor();
  // A QEMU that has refused its options is explained later, with its own words.
  is_armed_ = mark_ != 0 && stub.ask(fmt::format("Z1,{:x},2", mark_)) == "OK";
  // A QEMU that was taken over refuses to hear this again, so the answer has an id and is passed over.
  if (is_armed_) write_all(monitor_.ours.get(), R"({"execute": "qmp_capabilities", "id": "start"})");
}

void InstructionCounter::rearm(GdbStub& stub) const {
  if (!is_armed_) return;
  for (const char change : {'z', 'Z'}) stub.ask(fmt::format("{}1,{:x},2", change, mark_));
}

bool InstructionCounter::serve(std::string_view packet, std::string_view request, GdbStub& stub) {
  if (!is_armed_ || !packet.starts_with("T05")) return false;
  if (!request.empty() && !(resumes_target(request) && stub.read_register(pc_) == mark_)) return false;
  if (!stub.write_memory(count_, bytes_of(ask_monitor("query-replay")))) throw cannot_count();
  if (steps_target(request)) return false;
  // QEMU takes one step even from a breakpoint, but would not go on from it.
  if (!stub.ask("s")) throw cannot_count();
  stub.send("c");
  return true;
}

void InstructionCounter::wake() {
  if (!is_armed_) return;
  read_available(monitor_.ours.get(), unread_);
  unread_.erase(0, unread_.rfind('\n') + 1);
  write_all(monitor_.ours.get(), R"({"execute": "query-name", "id": "wake"})");
}

// Its answer is the first line that is not the greeting, an event or an answer with an id.
uint64_t InstructionCounter::ask_monitor(std::string_view command) {
  write_all(monitor_.ours.get(), fmt::format("{{\"execute\": \"{}\"}}\n", command));
  const Instant deadline = Clock::now() + std::chrono::seconds(30);
  for (;;) {
    for (size_t end = 0; (end = unread_.find('\n')) != std::string::npos;) {
      const auto line = nlohmann::json::parse(unread_.substr(0, end), nullptr, false);
      unread_.erase(0, end + 1);
      if (line.contains("id")) continue;
      if (line.contains("error")) throw cannot_count();
      if (line.contains("return")) return line["return"].value("icount", uint64_t{0});
    }
    if (!wait_readable({monitor_.ours.get()}, deadline) || !read_available(monitor_.ours.get(), unread_))
      throw cannot_count();
  }
}

}  // namespace manx
