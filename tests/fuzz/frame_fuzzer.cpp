// Any bytes must come out as frames and output, with none lost. Any values must be safe to word.
#include <cstdlib>

#include "format/check_text.hpp"
#include "format/note_text.hpp"
#include "wire/frame_decoder.hpp"

using namespace manx;

namespace {

void decode(std::string_view bytes) {
  FrameDecoder decoder;
  decoder.expect(0x4000'0000);
  const size_t piece_size = 1 + bytes.size() % 37;
  size_t accounted = 0;
  for (size_t at = 0; at < bytes.size(); at += piece_size) {
    decoder.feed(bytes.substr(at, piece_size));
    for (bool more = true; more;) {
      const FrameDecoder::Piece piece = decoder.next();
      more = piece.frame.has_value();
      accounted += piece.output.size() +
                   (more ? MANX_WIRE_HEADER_BYTES + piece.frame->payload.size() + MANX_WIRE_CRC_BYTES : 0);
    }
  }
  if (accounted + decoder.flush().size() != bytes.size()) std::abort();
}

// A fuzzer cannot guess a CRC, so this takes the input as values that have passed it.
void word(std::string_view bytes) {
  CheckEvent event{.check = static_cast<ManxCheck>(load<uint8_t>(bytes) & 31)};
  for (size_t at = 1; at + 1 < bytes.size(); at += 2 + event.values.back().bytes.size()) {
    event.values.push_back(
        {static_cast<ManxKind>(bytes[at] & 15), std::string(bytes.substr(at + 2, bytes[at + 1] & 31))});
  }
  describe_values(event);
  format_note(bytes, event.values);
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const char* data, size_t size) {
  decode({data, size});
  word({data, size});
  return 0;
}
