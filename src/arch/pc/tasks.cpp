// tasks.cpp: asks /proc what a thread or a process is doing.
#include <dirent.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "process.hpp"

namespace manx::arch {
namespace {

struct TaskFile {
  char text[256]{};

  TaskFile(int id, const char* name) {
    const long file = open_file((Text() << "/proc/" << id << "/" << name).c_str(), O_RDONLY);
    if (file < 0) return;
    system_call(SYS_read, file, text, sizeof text - 1);
    system_call(SYS_close, file);
  }

  // Of "stat", counted from the state, which follows the program's name. Null if there is none.
  [[nodiscard]] const char* field(int index) const {
    const char* at = strrchr(text, ')');
    for (; at != nullptr && index >= 0; --index) at = strchr(at + 1, ' ');
    return at != nullptr ? at + 1 : nullptr;
  }
};

}  // namespace

bool has_ended(int id) {
  const TaskFile status(id, "stat");
  const char* state = status.field(0);
  return state != nullptr ? *state == 'Z' || *state == 'X' : system_call(SYS_kill, id, 0) == -ESRCH;
}

bool is_in_short_wait(int id) {
  const TaskFile status(id, "stat");
  const char* state = status.field(0);
  return state != nullptr && (*state == 'D' || *state == 'R');
}

bool runs_other_program(int id) {
  constexpr unsigned long forked_with_no_exec = 0x40;
  const TaskFile status(id, "stat");
  const char* flags = status.field(6);
  return flags != nullptr && (strtoul(flags, nullptr, 10) & forked_with_no_exec) == 0;
}

unsigned long processor_ticks(int id) {
  const TaskFile status(id, "stat");
  const char* in_kernel = status.field(12);
  return in_kernel != nullptr ? strtoul(status.field(11), nullptr, 10) + strtoul(in_kernel, nullptr, 10) : 0;
}

bool is_traced() { return strstr(TaskFile(process_id(), "status").text, "TracerPid:\t0") == nullptr; }

Activity activity_of(int id) {
  TaskFile file(id, "syscall");
  char* next = file.text;
  Activity activity{};
  activity.is_known = *next != 0;
  activity.system_call = strtol(next, &next, 10);
  activity.is_running = next == file.text || activity.system_call < 0;
  for (unsigned long& argument : activity.arguments) argument = strtoul(next, &next, 16);
  return activity;
}

long length_of_sleep_microseconds(int id) {
  const Activity activity = activity_of(id);
  if (activity.is_running) return 0;
  const bool is_relative = activity.system_call == SYS_clock_nanosleep && activity.arguments[1] == 0;
  if (!is_relative && activity.system_call != SYS_nanosleep) return 0;
  const long memory = open_file((Text() << "/proc/" << id << "/mem").c_str(), O_RDONLY);
  if (memory < 0) return 0;
  timespec length{};
  system_call(SYS_pread64, memory, &length, sizeof length, activity.arguments[is_relative ? 2 : 0]);
  system_call(SYS_close, memory);
  constexpr long day_seconds = 86'400;
  if (length.tv_sec < 0 || length.tv_sec > day_seconds) return 0;
  return length.tv_sec * 1'000'000 + length.tv_nsec / 1000;
}

void for_each_thread(void (*visit)(int id)) {
  const long folder = open_file("/proc/self/task", O_RDONLY | O_DIRECTORY);
  if (folder < 0) return;
  alignas(dirent64) char entries[1024]{};
  for (long size = 0; (size = system_call(SYS_getdents64, folder, entries, sizeof entries)) > 0;) {
    for (long at = 0; at < size;) {
      const long id = strtol(entries + at + offsetof(dirent64, d_name), nullptr, 10);
      if (id != 0) visit(static_cast<int>(id));
      unsigned short length = 0;
      memcpy(&length, entries + at + offsetof(dirent64, d_reclen), sizeof length);
      at += length;
    }
  }
  system_call(SYS_close, folder);
}

void sleep_microseconds(long count) {
  const timespec time{0, count * 1000};
  system_call(SYS_nanosleep, &time, nullptr);
}

long monotonic_microseconds() {
  timespec time{};
  system_call(SYS_clock_gettime, CLOCK_MONOTONIC, &time);
  return time.tv_sec * 1'000'000 + time.tv_nsec / 1000;
}

}  // namespace manx::arch
