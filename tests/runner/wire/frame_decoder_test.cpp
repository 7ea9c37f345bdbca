#include "wire/frame_decoder.hpp"

#include "tests/support/command.hpp"
#include "tests/support/model_target.hpp"

using namespace manx;
using tests::encode_frame;

namespace {

constexpr uint32_t token = 0x4567'89fe;

struct Decoded {
  std::string output;
  std::vector<std::string> payloads;
  std::vector<Frame::Origin> origins;
};

Decoded decode(std::string_view bytes, size_t piece_size) {
  FrameDecoder decoder;
  decoder.expect(token);
  decoder.expect_replies(0x8000'0100);
  Decoded decoded;
  for (size_t at = 0; at < bytes.size(); at += piece_size) {
    decoder.feed(bytes.substr(at, piece_size));
    for (;;) {
      const FrameDecoder::Piece piece = decoder.next();
      decoded.output += piece.output;
      if (!piece.frame) break;
      decoded.payloads.emplace_back(piece.frame->payload);
      decoded.origins.push_back(piece.frame->origin);
    }
  }
  decoded.output += decoder.flush();
  return decoded;
}

}  // namespace

TEST(frame_decoder, parts_frames_from_any_output_however_it_is_cut) {
  std::mt19937 random(2);
  const auto tricky_bytes = [&](size_t most) {
    std::string bytes(random() % most, 0);
    for (char& byte : bytes) byte = "\xfe\xfe\xf5\xe0\x00\x04\x60\xff a"[random() % 10];
    return bytes;
  };
  for (int round = 0; round < 500; ++round) {
    std::string stream;
    Decoded expected;
    for (uint32_t index = 0; index < 6; ++index) {
      const std::string output = tricky_bytes(12);
      // What directly follows a frame may be its padding.
      const size_t padding = index == 0 ? 0 : std::min(output.find_first_not_of('\xff'), output.size());
      expected.output += output.substr(padding);
      stream +=
          output + encode_frame(token + index, MANX_FRAME_VALUE,
                                expected.payloads.emplace_back(tricky_bytes(MANX_WIRE_PAYLOAD_BYTES + 1)));
    }
    const Decoded decoded = decode(stream, 1 + random() % 40);
    REQUIRE_EQ(decoded.payloads, expected.payloads);
    REQUIRE_EQ(decoded.output, expected.output);
  }
}

TEST(frame_decoder, tells_where_a_frame_belongs) {
  using enum Frame::Origin;
  std::string stream;
  for (const uint32_t counter : {token, token, token + 2, 0x8000'0107U, 0U})
    stream += encode_frame(counter, MANX_FRAME_ENDED);
  CHECK_EQ(decode(stream, 100).origins, std::vector{in_order, out_of_order, out_of_order, reply, untied});
}

TEST(frame_decoder, takes_frames_of_another_run_for_output) {
  for (const uint32_t counter : {token + 256, token ^ 0x1000'0000}) {
    const std::string frame = encode_frame(counter, MANX_FRAME_ENDED);
    CHECK_EQ(decode(frame, 3).output, frame);
  }
}
