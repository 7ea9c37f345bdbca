#include "control/gdb_stub.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <charconv>
#include <numeric>
#include <span>

#include <algorithm>
#include "system/interruption.hpp"

namespace manx {
namespace {

constexpr size_t max_bytes_in_packet = 1024;

}  // namespace

std::string to_hex(std::string_view bytes) {
  return fmt::format("{:02x}",
                     fmt::join(std::span(reinterpret_cast<const uint8_t*>(bytes.data()), bytes.size()), ""));
}

std::string from_hex(std::string_view digits) {
  std::string bytes;
  for (; digits.size() >= 2; digits.remove_prefix(2)) {
    unsigned char byte = 0;
    std::from_chars(digits.data(), digits.data() + 2, byte, 16);
    bytes += static_cast<char>(byte);
  }
  return bytes;
}

bool resumes_target(std::string_view packet) {
  return packet.starts_with("vCont;") || packet.find_first_of("cCsS") == 0;
}

bool steps_target(std::string_view packet) {
  return packet.starts_with("vCont;s") || packet.starts_with('s');
}

void GdbStub::send(std::string_view packet) {
  write_all(socket_.get(),
            fmt::format("${}#{:02x}", packet, std::accumulate(packet.begin(), packet.end(), 0) & 0xff));
}

void GdbStub::interrupt() { write_all(socket_.get(), "\x03"); }

void GdbStub::acknowledge() { write_all(socket_.get(), "+"); }

bool GdbStub::stop_acknowledging() {
  acknowledge();
  const bool agrees = ask("QStartNoAckMode") == "OK";
  acknowledge();
  return agrees;
}

bool GdbStub::take_interrupt() {
  const size_t at = std::string_view(unread_).substr(0, unread_.find('$')).find('\x03');
  if (at != std::string::npos) unread_.erase(0, at + 1);
  return at != std::string::npos;
}

void GdbStub::pump() {
  if (!read_available(socket_.get(), unread_)) socket_ = Descriptor();
}

bool GdbStub::has_packet() const {
  const size_t end = unread_.find('#', unread_.find('$'));
  return end != std::string::npos && end + 3 <= unread_.size();
}

std::optional<std::string> GdbStub::take_packet() {
  if (!has_packet()) return std::nullopt;
  const size_t first = unread_.find('$') + 1;
  const size_t end = unread_.find('#', first);
  std::string packet = unread_.substr(first, end - first);
  unread_.erase(0, end + 3);
  return packet;
}

std::optional<std::string> GdbStub::await_packet() { return await_packet_that_starts(""); }

std::optional<std::string> GdbStub::await_packet_that_starts(std::string_view start) {
  const Instant deadline = Clock::now() + std::chrono::seconds(30);
  while (!has_packet() && is_open() && Clock::now() < deadline && !was_interrupted()) {
    if (wait_readable({descriptor()}, deadline)) pump();
  }
  return has_packet() && unread_.compare(unread_.find('$') + 1, start.size(), start) == 0 ? take_packet()
                                                                                          : std::nullopt;
}

std::optional<std::string> GdbStub::ask(std::string_view packet) {
  send(packet);
  return await_packet();
}

std::optional<std::string> GdbStub::read_memory(Address address, size_t size) {
  std::string bytes;
  while (bytes.size() < size) {
    const size_t count = std::min(size - bytes.size(), max_bytes_in_packet);
    const std::optional<std::string> digits = ask(fmt::format("m{:x},{:x}", address + bytes.size(), count));
    if (!digits || digits->size() != 2 * count) return std::nullopt;
    bytes += from_hex(*digits);
  }
  return bytes;
}

std::vector<uint32_t> GdbStub::read_registers(size_t count) {
  const std::string bytes = from_hex(ask("g").value_or(""));
  std::vector<uint32_t> registers(bytes.size() >= count * sizeof(uint32_t) ? count : 0);
  for (size_t number = 0; number < registers.size(); ++number)
    registers[number] = load<uint32_t>(std::string_view(bytes).substr(number * sizeof(uint32_t)));
  return registers;
}

uint32_t GdbStub::read_register(size_t number) {
  const std::vector<uint32_t> registers = read_registers(number + 1);
  return registers.empty() ? 0 : registers.back();
}

bool GdbStub::write_memory(Address address, std::string_view bytes) {
  for (size_t done = 0; done < bytes.size(); done += max_bytes_in_packet) {
    const std::string_view part = bytes.substr(done, max_bytes_in_packet);
    if (ask(fmt::format("M{:x},{:x}:{}", address + done, part.size(), to_hex(part))) != "OK") return false;
  }
  return true;
}

bool GdbStub::monitor(std::string_view command) { return ask("qRcmd," + to_hex(command)) == "OK"; }

}  // namespace manx
