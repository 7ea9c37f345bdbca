#include "image/parts.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <memory>
#include <vector>

#include "image/image.hpp"

namespace manx {
namespace {

// 0 for a test that is in this file.
std::vector<uint32_t> marks_of(const Image& image) {
  std::vector<uint32_t> marks;
  marks.reserve(image.tests().size());
  for (const Test& test : image.tests()) {
    const auto word = load<uint32_t>(image.elf().bytes_from(test.entry));
    marks.push_back(word >> 24 == part_mark(0, 0) >> 24 ? word : 0);
  }
  return marks;
}

unsigned part_of(uint32_t mark) { return mark & max_parts; }

}  // namespace

std::string folder_of_parts(const std::string& image) { return image + ".parts"; }

std::string path_of_part(const std::string& image, unsigned part) {
  return part == 1 ? image : fmt::format("{}/{}.elf", folder_of_parts(image), part);
}

void Image::join_parts() {
  std::vector<uint32_t> marks = marks_of(*this);
  const uint32_t last = marks.empty() ? 0 : std::ranges::max(marks);
  if (last == 0) return;
  if (std::ranges::count(marks, 1U, part_of) != 0) {
    throw InputError({path_}, "this is a later part of a split image",
                     "give the image itself, which runs all its parts");
  }
  const auto link = static_cast<uint16_t>(last >> 8);
  std::ranges::replace(marks, 0U, part_mark(1, link));
  for (unsigned number = 2; number <= part_of(last); ++number) {
    const std::string path = path_of_part(path_, number);
    const auto refusal = [&](std::string_view state) {
      return InputError({path}, fmt::format("part {} of the split image {} is {}", number, path_, state),
                        "build the image again, and keep its folder of parts beside it");
    };
    if (!std::filesystem::exists(path)) throw refusal("missing");
    const Image& part = *parts_.emplace_back(new Image(path, true));
    std::vector<uint32_t> its_marks = marks_of(part);
    std::ranges::replace(its_marks, 0U, part_mark(number, link));
    if (its_marks != marks || !std::ranges::equal(tests_, part.tests_, {}, &Test::name, &Test::name))
      throw refusal("from another build");
    for (size_t index = 0; index < tests_.size(); ++index) {
      if (part_of(marks[index]) != number) continue;
      tests_[index] = part.tests_[index];
      tests_[index].part = static_cast<uint8_t>(number);
    }
  }
}

}  // namespace manx
