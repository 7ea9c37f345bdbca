// For the PC. Files in the working folder say what the step does.
#include <manx/story.h>
#include <stdio.h>
#include <unistd.h>

static bool is_told(const char* name, const char* mood) {
  char file[32];
  snprintf(file, sizeof file, "%s.%s", name, mood);
  return access(file, F_OK) == 0;
}

WHEN("I obey {word}", (const char*, name), "timeout=5m") {
  if (is_told(name, "skips")) SKIP("it was told to");
  CHECK_FALSE(is_told(name, "fails"));
  if (is_told(name, "waits")) fclose(fopen("waiting", "w"));
  while (is_told(name, "waits")) usleep(10000);
}
