#include "wire/batch_writer.hpp"

#include <string_view>

namespace manx {
namespace {

void append_field(std::string& out, int64_t value) {
  uint64_t bits = static_cast<uint64_t>(value) << 1 ^ static_cast<uint64_t>(value >> 63);
  for (; bits >= 0x80; bits >>= 7) out += static_cast<char>(bits | 0x80);
  out += static_cast<char>(bits);
}

void append_packed(std::string& out, std::string_view bytes) {
  size_t mask_at = 0;
  for (size_t index = 0; index < bytes.size(); ++index) {
    if (index % 8 == 0) {
      mask_at = out.size();
      out += '\0';
    }
    if (bytes[index] == 0) continue;
    out[mask_at] = static_cast<char>(out[mask_at] | 1 << index % 8);
    out += bytes[index];
  }
}

}  // namespace

bool BatchWriter::add(const WireCommand& run, bool has_hooks, ManxBatchStop stop) {
  const auto distance = [&](Address entry) {
    return entry != 0 ? static_cast<int64_t>(entry - entry_) / int64_t{sizeof(int32_t)} : 0;
  };
  const std::string_view hooks =
      std::string_view(run.arguments).substr(0, has_hooks ? sizeof(wire::Hooks) : 0);
  const std::string_view own = std::string_view(run.arguments).substr(hooks.size());
  Fields fields{distance(run.address), distance(run.setup), distance(run.teardown),
                static_cast<int64_t>(run.count - 1), static_cast<int64_t>(own.size() / slot_bytes_)};
  std::string new_hooks;
  if (const auto known = hook_places_.find(hooks); known != hook_places_.end()) {
    fields[MANX_BATCH_HOOKS] = known->second;
  } else if (has_hooks) {
    append_packed(new_hooks, hooks);
    fields[MANX_BATCH_HOOKS] = static_cast<int64_t>(new_hooks.size() + packed_hooks_.size());
  }

  const size_t start = records_.size();
  records_ += static_cast<char>(stop << MANX_BATCH_FIELDS);
  for (size_t index = 0; index < fields.size(); ++index) {
    if (fields[index] == last_[index]) continue;
    records_[start] = static_cast<char>(records_[start] | 1 << index);
    append_field(records_, fields[index]);
  }
  append_packed(records_, own);
  if (records_.size() + new_hooks.size() + packed_hooks_.size() + MANX_WIRE_CRC_BYTES > max_bytes_) {
    records_.resize(start);
    return false;
  }
  if (!new_hooks.empty()) hook_places_.emplace(hooks, fields[MANX_BATCH_HOOKS]);
  packed_hooks_.insert(0, new_hooks);
  last_ = fields;
  calls_ += run.count;
  return true;
}

WireCommand BatchWriter::command() const {
  return {.type = MANX_COMMAND_RUN_BATCH,
          .address = entry_,
          .count = calls_,
          .arguments = records_ + packed_hooks_};
}

}  // namespace manx
