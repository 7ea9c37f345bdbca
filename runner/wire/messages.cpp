#include "wire/messages.hpp"
#include "wire/crc.hpp"

namespace manx {
namespace {

void append_checked(std::string& out, std::string_view bytes, size_t first_checked, uint32_t seed) {
  out.append(bytes).append(bytes_of(crc_of(seed, bytes.substr(first_checked))));
}

template <class Word>
std::string encode_as(const WireCommand& command) {
  using Wire = wire::Command<Word>;
  const Wire fields{MANX_WIRE_MARK,
                    static_cast<uint8_t>(command.type),
                    static_cast<uint16_t>(command.arguments.size()),
                    command.token,
                    static_cast<Word>(command.address),
                    static_cast<Word>(command.count),
                    static_cast<Word>(command.setup),
                    static_cast<Word>(command.teardown),
                    0};
  std::string bytes;
  append_checked(bytes, bytes_of(fields, Wire::wire_bytes - MANX_WIRE_CRC_BYTES), sizeof fields.mark,
                 Wire::crc_seed);
  if (!command.arguments.empty()) append_checked(bytes, command.arguments, 0, command.token);
  return bytes;
}

}  // namespace

std::string encode(const WireCommand& command, size_t word_bytes) {
  return word_bytes == 8 ? encode_as<uint64_t>(command) : encode_as<uint32_t>(command);
}

std::string command_padding(size_t word_bytes) { return std::string(encode({}, word_bytes).size(), '\0'); }

}  // namespace manx
