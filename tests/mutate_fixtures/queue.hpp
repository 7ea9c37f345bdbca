#pragma once
#include <array>
#include <cstdint>

namespace buffers {

enum class Push : uint8_t { stored, refused };

constexpr int half_of(int value) { return value / 2; }

template <class Item, unsigned capacity>
class Queue {
 public:
  Queue() : size_(0) {}

  Push push(Item item) {
    if (size_ == capacity) return Push::refused;
    items_[size_++] = item;
    return Push::stored;
  }

  const Item& front() const { return items_[0]; }
  bool is_empty() const { return size_ == 0; }

 private:
  std::array<Item, capacity> items_{};
  unsigned size_;
};

int weigh(char letter);
int checksum();
int sum_of_doubles(int first, int second);

}  // namespace buffers
