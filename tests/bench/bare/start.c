/* The least start-up for the baselines. It runs on mps2-an385. */
extern char data_start[], data_end[], data_load[], bss_start[], bss_end[];
int main(void);

#define UART(offset) (*(volatile unsigned*)(0x40004000 + (offset)))

void out(int c) { UART(0x00) = c; }

static void quit(void) {
#ifdef __thumb__
  register int operation __asm__("r0") = 0x18; /* SYS_EXIT */
  register int reason __asm__("r1") = 0x20026;
  __asm__ volatile("bkpt 0xab" ::"r"(operation), "r"(reason));
#endif
  for (;;) {
  }
}

void reset(void) {
  for (char *to = data_start, *from = data_load; to < data_end;) *to++ = *from++;
  for (volatile char* byte = bss_start; byte < bss_end;) *byte++ = 0;
  UART(0x10) = 16; /* baud divider */
  UART(0x08) = 1;  /* transmit on */
  main();
  quit();
}

__attribute__((section(".vectors"), used)) static void* const vectors[] = {(void*)0x20100000, reset};
