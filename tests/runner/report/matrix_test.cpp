#include "report/matrix.hpp"

#include "tests/support/command.hpp"

using namespace manx;
using tests::Words;

namespace {

Result passed(size_t image, std::string_view test) {
  return {.image = image, .test = test, .suite = "a", .file = "a.c", .verdict = Verdict::pass};
}

}  // namespace

TEST(matrix, gives_a_board_one_column_unless_its_images_share_a_test) {
  const std::vector<ImageInfo> images{{"one", "pc"}, {"two", "pc"}, {"one.elf", "qemu-m3"}};
  std::deque results{passed(0, "a.x"), passed(1, "a.y"), passed(2, "a.x")};
  CHECK_EQ(lay_out(images, results).columns, Words{"pc", "qemu-m3"});
  CHECK_EQ(lay_out(images, results).rows.size(), 2);
  results.push_back(passed(1, "a.x"));
  CHECK_EQ(lay_out(images, results).columns, Words{"one", "two", "qemu-m3"});
}
