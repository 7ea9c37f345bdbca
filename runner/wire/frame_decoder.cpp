#include "wire/frame_decoder.hpp"

#include <algorithm>
#include <bit>
#include <cctype>
#include "support/bytes.hpp"

namespace manx {
namespace {

constexpr char mark = static_cast<char>(MANX_WIRE_MARK);
constexpr size_t overhead = MANX_WIRE_HEADER_BYTES + MANX_WIRE_CRC_BYTES;
// Enough to take in a CRC, which differs in every run.
constexpr size_t max_remains = MANX_WIRE_PAYLOAD_BYTES + overhead;

bool is_type(uint8_t byte) { return byte >= MANX_FRAME_VALUE && byte < MANX_FRAME_END_OF_TYPES; }

}  // namespace

void FrameDecoder::feed(std::string_view bytes) {
  buffer_.erase(0, position_).append(bytes);
  position_ = 0;
}

FrameDecoder::Match FrameDecoder::match(size_t at, Frame& frame) const {
  const auto* bytes = reinterpret_cast<const uint8_t*>(buffer_.data() + at);
  const size_t available = buffer_.size() - at;
  if (available > 1 && !is_type(bytes[1])) return Match::no;
  if (available < MANX_WIRE_HEADER_BYTES) return Match::incomplete;
  const size_t size = bytes[3];
  if (size > MANX_WIRE_PAYLOAD_BYTES) return Match::no;
  if (available < size + overhead) return Match::incomplete;

  frame = {Frame::Origin::untied, bytes[1], bytes[2],
           std::string_view(buffer_).substr(at + MANX_WIRE_HEADER_BYTES, size)};
  const auto crc = load<uint32_t>({frame.payload.end(), MANX_WIRE_CRC_BYTES});
  const auto seeded_by = [&](uint32_t seed) {
    return manx_wire_crc(seed, bytes, MANX_WIRE_HEADER_BYTES + size) == crc;
  };
  const auto distance = static_cast<int8_t>(frame.sequence - counter_);
  if (counter_ != 0 && seeded_by(counter_ + static_cast<uint32_t>(distance))) {
    frame.origin = distance == 0 ? Frame::Origin::in_order : Frame::Origin::out_of_order;
  } else if (reply_base_ != 0 && seeded_by(reply_base_ + frame.sequence)) {
    frame.origin = Frame::Origin::reply;
  } else if (!seeded_by(frame.sequence)) {
    return Match::no;
  }
  return Match::yes;
}

std::array<uint32_t, 2> FrameDecoder::end_frame() const {
  const std::array<uint8_t, MANX_WIRE_HEADER_BYTES> header{MANX_WIRE_MARK, MANX_FRAME_ENDED,
                                                           static_cast<uint8_t>(counter_), 0};
  return {std::bit_cast<uint32_t>(header), manx_wire_crc(counter_, header.data(), header.size())};
}

bool FrameDecoder::saw_part_of_end() const {
  const auto [header, crc] = end_frame();
  return saw_part_of_end_ || buffer_.find(bytes_of(header), position_) != std::string::npos ||
         buffer_.find(bytes_of(crc), position_) != std::string::npos;
}

// One byte lost, added or changed leaves at least two of a header's mark, type and sequence in place.
std::string_view FrameDecoder::take_output(size_t end) {
  const std::string_view output = std::string_view(buffer_).substr(position_, end - position_);
  if (output.empty()) return output;
  follows_frame_ = false;
  const auto [header, crc] = end_frame();
  const auto sequence = static_cast<uint8_t>(counter_);
  for (const char next : output) {
    const auto byte = static_cast<uint8_t>(next);
    const auto before_last = static_cast<uint8_t>(last_output_ >> 16);
    const auto last = static_cast<uint8_t>(last_output_ >> 24);
    const bool follows_start = last == MANX_WIRE_MARK || before_last == MANX_WIRE_MARK ||
                               (is_type(last) && last >= MANX_FRAME_FAILED);
    const bool is_like_header =
        (last == MANX_WIRE_MARK && is_type(byte)) || (follows_start && (byte == sequence || byte == 0));
    if ((is_like_header || !remains_.empty()) && remains_.size() < max_remains) remains_ += next;
    saw_binary_ |= byte >= 0xf8 || (byte < ' ' && std::isspace(byte) == 0 && byte != '\x1b');
    last_output_ = last_output_ >> 8 | uint32_t{byte} << 24;
    saw_part_of_end_ |= last_output_ == header || last_output_ == crc;
  }
  position_ = end;
  return output;
}

FrameDecoder::Piece FrameDecoder::next() {
  while (follows_frame_ && position_ < buffer_.size() &&
         buffer_[position_] == static_cast<char>(MANX_WIRE_PADDING))
    ++position_;
  // Output that looks like the start of a frame must not hold back a whole frame that follows it.
  size_t first_incomplete = buffer_.size();
  for (size_t at = buffer_.find(mark, position_); at != std::string::npos; at = buffer_.find(mark, at + 1)) {
    Frame frame;
    const Match found = match(at, frame);
    if (found == Match::incomplete) first_incomplete = std::min(first_incomplete, at);
    if (found != Match::yes) continue;
    const Piece piece{take_output(at), frame};
    position_ += frame.payload.size() + overhead;
    last_output_ = 0;
    follows_frame_ = true;
    if (frame.origin == Frame::Origin::in_order) {
      ++counter_;
      remains_.clear();
      saw_binary_ = saw_part_of_end_ = false;
    }
    return piece;
  }
  return {take_output(first_incomplete), std::nullopt};
}

std::string FrameDecoder::flush() { return std::string(take_output(buffer_.size())); }

std::string FrameDecoder::remains() const {
  return remains_.empty() && position_ + 1 < buffer_.size() ? buffer_.substr(position_ + 1, max_remains)
                                                            : remains_;
}

}  // namespace manx
