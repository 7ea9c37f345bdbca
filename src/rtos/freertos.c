/* freertos.c: joins Manx to an unmodified FreeRTOS. It is compiled with the firmware's FreeRTOSConfig.h.
 *
 * The kernel keeps its lists to itself, but an item that is in a list points to it. So each list is found by
 * putting this task, or a timer of our own, into it. The Static..._t types give the layout. */
#include <manx/arch.h>
#include <manx/port.h>
#include <manx/rtos.h>

#include "FreeRTOS.h"
#include "task.h"
#if configUSE_TIMERS == 1
#include "timers.h"
#endif

MANX_USE_RTOS;

#if defined(configNUMBER_OF_CORES) && configNUMBER_OF_CORES > 1
#if INCLUDE_vTaskSuspend != 1
#error "On several cores, Manx needs INCLUDE_vTaskSuspend: set it to 1 in FreeRTOSConfig.h"
#endif
#define OWN_TASK ((StaticTask_t*)xTaskGetCurrentTaskHandle())
#else
extern StaticTask_t* volatile manx_current_task __asm__("pxCurrentTCB");
#define OWN_TASK manx_current_task
#endif

enum { DELAYED, DELAYED_PAST_WRAP, TIMERS, TIMED_LISTS };
enum { MAX_KNOWN = 32, MAX_TICKS_TO_REST = 20, MAX_TURNS_IN_TICK = 1 << 20, IS_READY = 1 };

/* The runner reads it too, to find where that task waits. */
MANX_KEEP StaticTask_t* manx_tests_task;

/* The task that runs the test, or that has ended it. */
static StaticTask_t* task_in_charge;

static List_t* ready_lists;
static List_t* timed_lists[TIMED_LISTS];
static List_t never_signalled;
static UBaseType_t first_priority;
static UBaseType_t first_task_count;
static TickType_t first_tick;

/* The tasks and timers that were at work before the test, with IS_READY added for those that never rest. */
static uintptr_t known[MAX_KNOWN];
static size_t known_count;

static List_t* list_of(const void* item) {
  List_t* list = NULL;
  __asm__ volatile("" ::: "memory");
  __builtin_memcpy(&list, (const char*)item + offsetof(ListItem_t, pvOwner) + sizeof(void*), sizeof(void*));
  return list;
}

/* Returns false if the test has left the scheduler suspended, or interrupts masked. */
static bool sleep_for_a_tick(void) {
  const TickType_t before = xTaskGetTickCount();
  vTaskSuspendAll();
  vTaskPlaceOnEventList(&never_signalled, 1);
  if (xTaskResumeAll() == pdFALSE) taskYIELD();
  return xTaskGetTickCount() != before;
}

static List_t* list_for_delay(TickType_t ticks) {
  vTaskSuspendAll();
  vTaskPlaceOnEventList(&never_signalled, ticks);
  List_t* const list = list_of(OWN_TASK->xDummy3);
  taskENTER_CRITICAL();
  (void)xTaskRemoveFromEventList(&never_signalled);
  taskEXIT_CRITICAL();
  (void)xTaskResumeAll();
  return list;
}

/* The timer is made by hand, since the kernel's ways each need a setting, and one takes from its heap. */
static List_t* list_for_timers(void) {
  List_t* list = NULL;
#if configUSE_TIMERS == 1
  static StaticTimer_t timer;
  timer.xDummy3 = 50 * MAX_TICKS_TO_REST;
  if (xTimerStart((TimerHandle_t)&timer, 0) != pdPASS) return NULL;
  for (int ticks = 0; (list = list_of(&timer.xDummy2)) == NULL && ticks != MAX_TICKS_TO_REST; ++ticks)
    (void)sleep_for_a_tick();
  (void)xTimerStop((TimerHandle_t)&timer, MAX_TICKS_TO_REST);
#endif
  return list;
}

static void find_lists(void) {
  vListInitialise(&never_signalled);
  first_priority = OWN_TASK->uxDummy5;
  ready_lists = list_of(OWN_TASK->xDummy3) - first_priority;
  timed_lists[DELAYED] = list_for_delay(1);
  timed_lists[DELAYED_PAST_WRAP] = list_for_delay(portMAX_DELAY - 1);
  timed_lists[TIMERS] = list_for_timers();
}

static void set_priority(UBaseType_t priority) {
#if INCLUDE_vTaskPrioritySet == 1
  vTaskPrioritySet(NULL, priority);
#endif
  (void)priority;
}

static bool is_known(uintptr_t key) {
  for (size_t at = 0; at != known_count; ++at) {
    if (known[at] == key || known[at] == (key | IS_READY)) return true;
  }
  return false;
}

static bool may_be_idle_task(const StaticTask_t* task) {
  return task->uxDummy5 == 0 && is_known((uintptr_t)task | IS_READY);
}

static unsigned long milliseconds(TickType_t ticks) {
  return ticks / configTICK_RATE_HZ * 1000UL + ticks % configTICK_RATE_HZ * 1000UL / configTICK_RATE_HZ;
}

static void look_at(List_t* list, bool is_ready, bool learns, ManxRtosWork* work) {
  const TickType_t now = xTaskGetTickCount();
  ListItem_t* item = listGET_HEAD_ENTRY(list);
  for (UBaseType_t left = listCURRENT_LIST_LENGTH(list); left != 0; --left, item = listGET_NEXT(item)) {
    const uintptr_t key = (uintptr_t)item->pvOwner | (is_ready ? IS_READY : 0);
    /* A timer may be overdue. Without INCLUDE_vTaskSuspend, a wait for ever has a time too. */
    const TickType_t ticks = is_ready ? 0 : (TickType_t)(listGET_LIST_ITEM_VALUE(item) - now);
    const bool is_past = ticks > portMAX_DELAY / 2;
    if (item->pvOwner == (void*)OWN_TASK || is_known(key) || (is_past && list != timed_lists[TIMERS]))
      continue;
    if (learns && known_count != MAX_KNOWN) known[known_count++] = key;
    work->is_pending = true;
    const unsigned long wait_ms = is_past ? 0 : milliseconds(ticks);
    if (wait_ms <= MANX_RTOS_MAX_WAIT_MS && wait_ms > work->wait_ms) work->wait_ms = wait_ms;
  }
}

static ManxRtosWork look(bool learns) {
  const TickType_t ticks = xTaskGetTickCount() - first_tick;
  ManxRtosWork work = {false, milliseconds(ticks), 0, uxTaskGetNumberOfTasks() == first_task_count};
  taskENTER_CRITICAL();
  for (UBaseType_t priority = 0; priority != configMAX_PRIORITIES; ++priority)
    look_at(&ready_lists[priority], true, learns, &work);
  for (int at = 0; at != TIMED_LISTS; ++at) {
    if (timed_lists[at] != NULL) look_at(timed_lists[at], false, learns, &work);
  }
  taskEXIT_CRITICAL();
  return work;
}

static UBaseType_t ready_count(void) {
  UBaseType_t count = 0;
  for (UBaseType_t priority = 0; priority != configMAX_PRIORITIES; ++priority)
    count += listCURRENT_LIST_LENGTH(&ready_lists[priority]);
  return count;
}

MANX_KEEP void manx_rtos_begin(void) {
  manx_tests_task = task_in_charge = OWN_TASK;
  if (ready_lists == NULL) find_lists();
  set_priority(first_priority);
  /* The firmware's own tasks first get to their waits. Two are always ready: this one, and the idle task. */
  for (int ticks = 0; ready_count() > 2 && ticks != MAX_TICKS_TO_REST; ++ticks) (void)sleep_for_a_tick();
  first_tick = xTaskGetTickCount();
  first_task_count = uxTaskGetNumberOfTasks();
  known_count = 0;
  (void)look(true);
}

#if INCLUDE_vTaskSuspend == 1

static void stop_task(StaticTask_t* task) { vTaskSuspend((TaskHandle_t)task); }

#else

static void stop_task(StaticTask_t* task) {
  vTaskSuspendAll();
  taskENTER_CRITICAL();
  /* Only the kernel can note that no task of some priority is ready any more, and only for the running task.
   */
  if (list_of(task->xDummy3) == &ready_lists[task->uxDummy5]) {
    StaticTask_t* const own = OWN_TASK;
    OWN_TASK = task;
    vTaskPlaceOnEventList(&never_signalled, 1);
    OWN_TASK = own;
  }
  for (int at = 0; at != 2; ++at) {
    if (list_of(&task->xDummy3[at]) != NULL) (void)uxListRemove((ListItem_t*)&task->xDummy3[at]);
  }
#if configUSE_TASK_NOTIFICATIONS == 1
  /* It waits for no notification. */
  __builtin_memset(&task->ucDummy19, 0, sizeof task->ucDummy19);
#endif
  taskEXIT_CRITICAL();
  (void)xTaskResumeAll();
}

#endif

/* The idle task must never block. Returns false as sleep_for_a_tick does. */
static bool yield_for_a_tick(void) {
  const TickType_t before = xTaskGetTickCount();
  for (long turns = 0; xTaskGetTickCount() == before && turns != MAX_TURNS_IN_TICK; ++turns) taskYIELD();
  return xTaskGetTickCount() != before;
}

MANX_KEEP ManxRtosWork manx_rtos_sleep(void) {
  const ManxRtosWork unknown = {false, 0, 0, false};
  /* After a SKIP in this task, no more of the test may run while it waits. */
  if (OWN_TASK != task_in_charge) {
    if (!may_be_idle_task(task_in_charge)) stop_task(task_in_charge);
    task_in_charge = OWN_TASK;
  }
  if (may_be_idle_task(OWN_TASK)) return yield_for_a_tick() ? look(false) : unknown;
  /* A task that begins to spin must not keep this one from looking. */
  set_priority(configMAX_PRIORITIES - 1);
  return sleep_for_a_tick() ? look(false) : unknown;
}

/* While the scheduler is suspended, the kernel only counts ticks. It catches up when it is resumed. */
MANX_KEEP void manx_rtos_advance(unsigned ticks) {
  vTaskSuspendAll();
  taskENTER_CRITICAL();
  for (; ticks != 0; --ticks) (void)xTaskIncrementTick();
  taskEXIT_CRITICAL();
  (void)xTaskResumeAll();
}

/* ---- The firmware's own definition of any of these wins. */

#define MANX_DEFAULT MANX_KEEP __attribute__((weak))

/* The kernel looks for an overflow in the lowest 20 bytes, which must keep its own pattern. */
MANX_DEFAULT void* manx_stack_limit(void) {
  return manx_task_stack != 0 ? (char*)OWN_TASK->pxDummy6 + 32 : NULL;
}

#if configCHECK_FOR_STACK_OVERFLOW > 0
MANX_DEFAULT void vApplicationStackOverflowHook(TaskHandle_t task, char* name) {
  (void)task;
  manx_arch_halt(MANX_CAUSE_TASK_STACK, (uintptr_t)name);
}
#endif

#if configUSE_MALLOC_FAILED_HOOK == 1
MANX_DEFAULT void vApplicationMallocFailedHook(void) { manx_arch_halt(MANX_CAUSE_KERNEL_HEAP, 0); }
#endif

/* Only some ports export it. */
extern size_t manx_critical_nesting __asm__("xCriticalNesting") __attribute__((weak));

MANX_DEFAULT bool manx_rtos_is_in_task(void) {
#if INCLUDE_xTaskGetSchedulerState == 1
  return xTaskGetSchedulerState() != taskSCHEDULER_NOT_STARTED;
#else
  /* It is not 0 until the first task runs. */
  return &manx_critical_nesting != NULL && manx_critical_nesting == 0;
#endif
}

#ifdef MANX_FREERTOS_MAIN

#ifndef MANX_TASK_STACK_BYTES
#define MANX_TASK_STACK_BYTES 4096
#endif
#ifndef MANX_TASK_PRIORITY
#define MANX_TASK_PRIORITY 1
#endif

/* A processor defines it if the kernel's port needs more than the board's start-up code does. */
void manx_arch_prepare_freertos(void) __attribute__((weak));

static void run_tests(void* unused) {
  (void)unused;
  manx_main();
}

int main(void) {
  enum { WORDS = MANX_TASK_STACK_BYTES / sizeof(StackType_t) };
  if (manx_arch_prepare_freertos != NULL) manx_arch_prepare_freertos();
#if configSUPPORT_STATIC_ALLOCATION == 1
  static StaticTask_t task;
  static StackType_t stack[WORDS];
  (void)xTaskCreateStatic(run_tests, "tests", WORDS, NULL, MANX_TASK_PRIORITY | portPRIVILEGE_BIT, stack,
                          &task);
  vTaskStartScheduler();
#else
  if (xTaskCreate(run_tests, "tests", WORDS, NULL, MANX_TASK_PRIORITY | portPRIVILEGE_BIT, NULL) == pdPASS)
    vTaskStartScheduler();
#endif
  /* The scheduler returns only if it cannot make its own tasks. */
  manx_arch_halt(MANX_CAUSE_KERNEL_HEAP, 0);
}

#endif
