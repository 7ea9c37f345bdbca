#include "verdict/capture.hpp"

#include "tests/support/command.hpp"

using manx::Capture;

TEST(capture, keeps_head_and_tail_past_the_limit) {
  Capture capture;
  capture.append("head");
  for (int block = 0; block < 1000; ++block) capture.append(std::string(1000, '.'));
  capture.append("tail");
  const std::string text = capture.text();
  CHECK(text.starts_with("head") && text.ends_with("tail"));
  CHECK(tests::has(text, "[... 934472 bytes left out ...]"));
  CHECK_LT(text.size(), Capture::max_bytes + 100);
}
