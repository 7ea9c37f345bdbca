// story.h: the code behind the sentences of a story, in C or C++. docs/story-steps.md is the manual.
//
//   GIVEN("the lamp is off") { ... }
//   WHEN("I dim the lamp to {int} percent", (int, percent)) { ... }
//   THEN("the display shows {string}", (const char*, text), "timeout=2s") { ... }
//   BEFORE("@battery and not @mains") { ... }
//
// The host matches the sentences, which are in the ELF file and never in flash. SETUP(story) and
// TEARDOWN(story) run around each case, and BEFORE and AFTER around those whose tags fit.
#ifndef MANX_STORY_H
#define MANX_STORY_H
#include <manx/detail/sentences.h>
#include <manx/test.h>

#define MANX_GIVEN(...) MANX_SENTENCE(manx_story_0dot_given_, __LINE__, __COUNTER__, __VA_ARGS__, "")
#define MANX_WHEN(...) MANX_SENTENCE(manx_story_0dot_when_, __LINE__, __COUNTER__, __VA_ARGS__, "")
#define MANX_THEN(...) MANX_SENTENCE(manx_story_0dot_then_, __LINE__, __COUNTER__, __VA_ARGS__, "")
#define MANX_BEFORE(...) \
  MANX_TAG_HOOK(MANX_SENTENCE_BEFORE, manx_story_0dot_before_, __LINE__, __COUNTER__, __VA_ARGS__, "")
#define MANX_AFTER(...) \
  MANX_TAG_HOOK(MANX_SENTENCE_AFTER, manx_story_0dot_after_, __LINE__, __COUNTER__, __VA_ARGS__, "")

#ifndef MANX_NO_SHORT_NAMES
#if defined(GIVEN) || defined(WHEN) || defined(THEN)
#error "another header defines GIVEN, WHEN or THEN: define MANX_NO_SHORT_NAMES and use MANX_GIVEN"
#endif
#define GIVEN MANX_GIVEN
#define WHEN MANX_WHEN
#define THEN MANX_THEN
// Firmware may well use these words, and keeps them.
#if !defined(BEFORE) && !defined(AFTER)
#define BEFORE(...) MANX_BEFORE(__VA_ARGS__)
#define AFTER(...) MANX_AFTER(__VA_ARGS__)
#endif
#endif

#endif
