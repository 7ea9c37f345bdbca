#include <manx/story.h>
#include <stdio.h>

enum Mode { MODE_IDLE = 4, MODE_LOW_POWER = 9 };
typedef enum { BAUD_9600 = 1, BAUD_115200 = 2 } Baud;

static int chosen;

SETUP(story) { fputs("setup ", stdout); }
TEARDOWN(story) { puts("teardown"); }

BEFORE("@battery") { fputs("battery ", stdout); }
BEFORE("@battery and not @old") { fputs("new ", stdout); }
BEFORE("@leaking") { FAIL("it leaks"); }
AFTER("@battery") { fputs("unplug ", stdout); }
AFTER("@battery") { fputs("discharge ", stdout); }
AFTER("@debug", "@optional") { fputs("dump ", stdout); }

WHEN("I choose {mode}", (enum Mode, mode)) { chosen = (int)mode; }
WHEN("I choose {baud}", (Baud, speed)) { chosen = (int)speed; }
WHEN("I force {}", (enum Mode, mode)) { chosen = (int)mode; }
WHEN("I give up") { SKIP("it is too hard"); }

THEN("the choice is {hex}", (int, expected)) {
  fputs("check ", stdout);
  CHECK_EQ(chosen, expected);
}
