// link.h: joins a tool's probes to the runner. The tool's own file in this folder includes it, once.
//
// The tool compiles that file and adds it to its copy of an image, so an ordinary image has none of this.
// Nothing here may call the C library, whose functions a test may have faked.
#include <manx/arch.h>
#include <manx/detail/calls.h>
#include <manx/detail/hooks.h>
#include <manx/detail/probes.h>

// ---- The tool defines these, and a variable manx_probe_data, which the runner reads after a crash.

// Before each test and its SETUP, with the runner's two words.
static void probes_begin(uint32_t first, uint32_t second);

// Before probes_begin, and after each test. It gives what has gathered to probes_send, and clears it.
static void probes_flush(void);

// ---- The tool calls this, at any time that a check could be made. It sends at most 32 KiB.

static uint8_t probes_time;

static void probes_send(const void* bytes, size_t size) {
  const uintptr_t begun = manx_begin();
  manx_send_value(MANX_KIND_UNSIGNED, &probes_time, sizeof probes_time);
  manx_send_value(MANX_KIND_BYTES, bytes, size);
  manx_noted(NULL, MANX_IS_COVERAGE, begun);
}

MANX_USE_HOOK(probes);

MANX_KEEP void manx_probes_hook(bool is_before) {
  union {
    double number;
    uint32_t words[2];
  } answer;
  if (is_before) probes_time = MANX_PROBES_BEFORE_TEST;
  probes_flush();
  if (!is_before) return;
  manx_ask(MANX_IS_ASK_NUMBER, MANX_PROBES_QUESTION, &answer.number);
  probes_time = MANX_PROBES_IN_TEST;
  probes_begin(answer.words[0], answer.words[1]);
}
