// link.hpp: frames out and commands in, over the three hostops functions.
#pragma once
#include <manx/wire.h>

namespace manx::core {

using Command = wire::Command<uintptr_t>;

// Sends one frame. If the link's own variables were overwritten, it halts instead.
void send(unsigned type, const void* payload = nullptr, size_t size = 0);

// The CRC of memory, which may take seconds. It calls manx_idle meanwhile.
uint32_t digest_of(const uint8_t* bytes, size_t count);

// Ties the frames that follow to the runner's token.
void adopt_token(uint32_t token);

// The counter of the next frame.
uint32_t next_token();

// Makes the link usable whatever RAM holds. Returns whether it already was.
bool repair_link();
bool is_link_intact();

// Waits for a command that arrives whole.
void receive_command(Command& command);

// Reads `size` bytes and their CRC, so `bytes` has room for both. Returns whether they arrived whole.
bool receive_checked(uint8_t* bytes, size_t size, uint32_t seed);

// Given a first byte in `command.mark`, reads the rest if that begins a command. Returns whether it is whole.
__attribute__((always_inline)) inline bool receive_rest(Command& command) {
  return command.mark == MANX_WIRE_MARK &&
         receive_checked(reinterpret_cast<uint8_t*>(&command) + 1,
                         Command::wire_bytes - MANX_WIRE_CRC_BYTES - 1, Command::crc_seed);
}

}  // namespace manx::core
