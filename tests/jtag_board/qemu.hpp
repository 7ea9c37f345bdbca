// qemu.hpp: the CPU and its memory: a client for QEMU's gdb stub.
//
// A debugger works a word at a time, so registers and pages of memory are kept here while the CPU stands.
#pragma once
#include <fmt/format.h>

#include <array>
#include <cstdint>
#include <optional>
#include <set>

#include <map>
#include "control/gdb_stub.hpp"
#include "socket.hpp"
#include "system/interruption.hpp"

class Qemu {
 public:
  enum { SP = 13, PC = 15, PSR = 16 };

  using Registers = std::array<uint32_t, 17>;

  explicit Qemu(const std::string& path) : stub_(unix_socket(path, ::connect)) {
    ask("qXfer:features:read:target.xml:0,1");  // Drops the old FPA registers from `g` and `G`.
  }

  bool running() {
    if (running_ && manx::wait_readable({stub_.descriptor()}, manx::Instant::min())) stub_.pump();
    if (running_ && (stub_.has_packet() || !stub_.is_open())) await_stop();
    return running_;
  }

  void stop() {
    if (!running()) return;
    stub_.interrupt();
    await_stop();
  }

  void step() {
    write_back();
    ask("s");
  }

  void reset() {
    stop();
    write_back();
    ask("qRcmd," + manx::to_hex("system_reset"));
  }

  // Stops again at once if the PC is on a breakpoint, as hardware does.
  void run(const std::set<uint32_t>& breakpoints) {
    stop();
    for (uint32_t address : armed_)
      if (!breakpoints.count(address)) ask(fmt::format("z1,{:x},2", address));
    for (uint32_t address : breakpoints)
      if (!armed_.count(address)) ask(fmt::format("Z1,{:x},2", address));
    armed_ = breakpoints;
    go();
  }

  Registers registers() {
    if (!registers_) registers_ = manx::load<Registers>(manx::from_hex(ask("g")));
    return *registers_;
  }

  // A change of mode brings other registers into view, so they are read again.
  void set_registers(const Registers& values) {
    ask(fmt::format("G{}", manx::to_hex(manx::bytes_of(values))));
    registers_.reset();
  }

  std::optional<uint32_t> read(uint32_t address, unsigned size) {
    if (const Page* page = page_for(address, size))
      return manx::load<uint32_t>(page->bytes.substr(address % page_size, size));
    const std::string text = access(false, fmt::format("m{:x},{:x}", address, size));
    if (text.size() != 2 * size) return std::nullopt;
    return manx::load<uint32_t>(manx::from_hex(text));
  }

  // QEMU's physical mode writes RAM and devices. Its default mode writes RAM and ROM.
  void write(uint32_t address, unsigned size, uint32_t value, bool rom = false) {
    if (Page* page = page_for(address, size)) {
      page->bytes.replace(address % page_size, size, manx::bytes_of(value, size));
      page->has_changed = true;
      return;
    }
    access(!rom, fmt::format("M{:x},{:x}:{}", address, size, manx::to_hex(manx::bytes_of(value, size))));
  }

 private:
  static constexpr uint32_t page_size = 512;

  struct Page {
    std::string bytes;
    bool has_changed = false;
  };

  // Null for a device. Both machines have their memory at 0, or at 0x20000000.
  Page* page_for(uint32_t address, unsigned size) {
    if (running_ || (address & 0xd0000000) != 0 || address % page_size + size > page_size) return nullptr;
    const uint32_t first = address - address % page_size;
    const auto [entry, is_new] = pages_.try_emplace(first);
    if (is_new)
      entry->second.bytes = manx::from_hex(access(false, fmt::format("m{:x},{:x}", first, page_size)));
    return entry->second.bytes.size() == page_size ? &entry->second : nullptr;
  }

  void write_back() {
    registers_.reset();
    for (const auto& [first, page] : std::exchange(pages_, {})) {
      if (page.has_changed)
        access(false, fmt::format("M{:x},{:x}:{}", first, page_size, manx::to_hex(page.bytes)));
    }
  }

  // The stub takes no packets while the CPU runs, so pause around the access.
  std::string access(bool physical, const std::string& packet) {
    const bool was_running = running_;
    stop();
    if (physical != physical_) ask(physical ? "Qqemu.PhyMemMode:1" : "Qqemu.PhyMemMode:0");
    physical_ = physical;
    std::string result = ask(packet);
    if (was_running) go();
    return result;
  }

  void go() {
    write_back();
    stub_.send("c");
    running_ = true;
  }

  void await_stop() {
    reply();
    running_ = false;
  }

  std::string ask(const std::string& packet) {
    stub_.send(packet);
    return reply();
  }

  std::string reply() {
    while (stub_.is_open() && !stub_.has_packet()) stub_.pump();
    if (!stub_.has_packet()) throw std::runtime_error("QEMU has gone");
    return *stub_.take_packet();
  }

  manx::GdbStub stub_;
  bool running_ = false;
  bool physical_ = false;
  std::set<uint32_t> armed_;
  std::optional<Registers> registers_;
  std::map<uint32_t, Page> pages_;
};
