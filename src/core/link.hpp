// link.hpp: frames out and commands in, over the three hostops functions.
#pragma once
#include <manx/wire.h>

namespace manx::core {

using Command = wire::Command<uintptr_t>;

// Sends one frame. If the link's own variables were overwritten, it halts instead.
void send(unsigned type, const void* payload = nullptr, size_t size = 0);

// A reset destroys what a UART has taken and not yet sent, and no port says when that is gone. So until the
// test ends, this many blocks of padding follow each frame but a value.
void pad_frames(uintptr_t blocks);

// The CRC of memory, which may take seconds. It calls manx_idle meanwhile.
uint32_t digest_of(const uint8_t* bytes, size_t count);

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
