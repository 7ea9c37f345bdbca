// On a board, C has no unwind tables.
static volatile int calls;

void call_from_c(void (*function)(void)) {
  function();
  ++calls;
}
