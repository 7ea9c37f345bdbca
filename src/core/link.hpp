// link.hpp: frames out and commands in, over the three hostops functions.
#pragma once
#include <manx/wire.h>

namespace manx::core {

using Command = wire::Command<uintptr_t>;

// Sends one frame. If the link's own variables were overwritten, it halts instead.
void send(unsigned type, const void* payload = nullptr, size_t size = 0);

// Ties the frames that follow to the runner's token.
void adopt_token(uint32_t token);

// The counter of the next frame.
uint32_t next_token();

// Makes the link usable whatever RAM holds. Returns whether it already was.
bool repair_link();

// Waits for a command that arrives whole.
void receive_command(Command& command);

// Reads `size` bytes and their CRC, so `bytes` has room for both. Returns whether they arrived whole.
bool receive_checked(uint8_t* bytes, size_t size, uint32_t seed);

}  // namespace manx::core
