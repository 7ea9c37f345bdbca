#include "wire/messages.hpp"
#include "wire/crc.hpp"

namespace manx {
namespace {

std::string with_crc(std::string_view bytes, size_t first_checked, uint32_t seed) {
  return std::string(bytes).append(bytes_of(crc_of(seed, bytes.substr(first_checked))));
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
  std::string bytes =
      with_crc(bytes_of(fields, Wire::wire_bytes - MANX_WIRE_CRC_BYTES), sizeof fields.mark, Wire::crc_seed);
  const bool are_in_buffer = command.type == MANX_COMMAND_RUN_BATCH && command.setup != 0;
  if (!command.arguments.empty() && !are_in_buffer) bytes += encode_arguments(command);
  return bytes;
}

}  // namespace

std::string encode_arguments(const WireCommand& command) {
  return with_crc(command.arguments, 0, command.token);
}

std::string encode(const WireCommand& command, size_t word_bytes) {
  return word_bytes == 8 ? encode_as<uint64_t>(command) : encode_as<uint32_t>(command);
}

std::string command_padding(size_t word_bytes) { return std::string(encode({}, word_bytes).size(), '\0'); }

}  // namespace manx
