#include "scheduler.h"

#include <manx/port.h>

/* In the product, this would spin. */
#define SCHEDULER_ASSERT(condition) ((condition) ? (void)0 : manx_assert_failed())

#define SYSTICK_CONTROL (*(volatile uint32_t*)0xe000e010)
#define SYSTICK_RELOAD (*(volatile uint32_t*)0xe000e014)
#define INTERRUPT_CONTROL (*(volatile uint32_t*)0xe000ed04)

enum { MOST_TASKS = 4, CYCLES_IN_TURN = 25000, PEND_SWITCH = 1 << 28, THUMB_STATE = 1 << 24 };

/* What lies on the stack of a task that is not running. */
typedef struct {
  uint32_t r4_to_r11[8];
  uint32_t r0_to_r3[4];
  uint32_t r12, lr, pc, status;
} SavedRegisters;

static SavedRegisters* tasks[MOST_TASKS];
static unsigned task_count;
static volatile unsigned current;
static bool has_started;

void scheduler_add_task(void (*task)(void), uint64_t* stack, size_t stack_bytes) {
  SCHEDULER_ASSERT(task != NULL && task_count < MOST_TASKS);
  const size_t words = stack_bytes / sizeof *stack;
  SavedRegisters* registers = (SavedRegisters*)(stack + words) - 1;
  *registers = (SavedRegisters){.pc = (uint32_t)task & ~1U, .status = THUMB_STATE};
  tasks[task_count++] = registers;
}

void scheduler_start(void) {
  /* The first switch saves registers too, and needs somewhere to put them. */
  static SavedRegisters of_no_task;
  __asm__ volatile("msr psp, %0" ::"r"(&of_no_task + 1) : "memory");
  SYSTICK_RELOAD = CYCLES_IN_TURN - 1;
  SYSTICK_CONTROL = 7;
  for (;;) __asm__ volatile("wfi");
}

unsigned scheduler_current_task(void) { return current; }

__attribute__((used)) SavedRegisters* scheduler_next(SavedRegisters* saved) {
  if (has_started) {
    tasks[current] = saved;
    current = (current + 1) % task_count;
  }
  has_started = true;
  return tasks[current];
}

void SysTick_Handler(void) { INTERRUPT_CONTROL = PEND_SWITCH; }

__attribute__((naked)) void PendSV_Handler(void) {
  __asm__ volatile(
      "mrs r0, psp\n"
      "stmdb r0!, {r4-r11}\n"
      "bl scheduler_next\n"
      "ldmia r0!, {r4-r11}\n"
      "msr psp, r0\n"
      "mvn lr, #2\n" /* return to a task, on its own stack */
      "bx lr");
}
