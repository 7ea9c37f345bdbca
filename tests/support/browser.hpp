// browser.hpp: drives Chromium, to see a page as its reader does.
//
// Starting Chromium costs far more than opening a page, so let one Browser visit all the pages of a test.
#pragma once
#include <memory>
#include <string>

#include "tests/support/command.hpp"
#include "tests/support/paths.hpp"

namespace tests {

// It ends the test if a script throws, be it the page's or the test's.
class Browser {
 public:
  Browser();  // with a screen of 1280 by 800 pixels, in light mode
  Browser(const Browser&) = delete;
  ~Browser();

  // A file, or an address that starts with http://. Either may end in a #fragment. It waits for the page.
  void open(const std::string& page);
  void back();

  // The lines that `script` passed to say(). It may use `await`, and call choose(NAME, VALUE) to fill in the
  // page's form.
  Words run(const std::string& script);
  // What one expression gives, as text.
  std::string value(const std::string& expression);

  void resize(int width, int height = 800);
  void use_dark_mode(bool is_dark = true);

  // Empty if the page is sound at widths of 390 and 1280 pixels, with every section open. Otherwise a line
  // for each fault: the page is too wide, text runs out of its box, a diagram is too small to read, or the
  // labels of a chart overlap.
  std::string layout_faults();

  // Whether all the elements that `selector` finds are in view without scrolling. There must be some.
  bool is_on_first_screen(const std::string& selector);

  // The text of each sheet of A4 that the page prints as, with white space squeezed. What runs off the paper
  // is missing. The PDF is left in printed.pdf.
  Words printed_sheets();
  // All of them together.
  std::string printed();

  void save_screenshot(const Path& png);

 private:
  class Connection;
  std::unique_ptr<Connection> connection_;
  int width_ = 0;
  int height_ = 0;
};

// Opens the page in a Browser of its own, and runs the script.
Words in_chromium(const Path& page, const std::string& script, const std::string& address_end = "");

}  // namespace tests
