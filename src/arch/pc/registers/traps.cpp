// traps.cpp: turns the fault of a register access into a read or a write of the model.
//
// The instruction is copied to a slot, with a word there as its operand. It runs in the slot, and a second
// fault brings it back. Single-stepping would be shorter, but a debugger takes the step's signal for its own,
// and another thread could slip through the opened page.
#include <elf.h>
#include <errno.h>
#include <fcntl.h>
#include <manx/arch.h>
#include <signal.h>
#include <sys/mman.h>
#include <ucontext.h>

#include "../system.hpp"
#include "registers.hpp"
#include "x86_access.hpp"

#ifdef __x86_64__

extern "C" {
extern const Elf64_Ehdr __ehdr_start __attribute__((weak, visibility("hidden")));

// A debugger that steps waits for the handler to return to the access, which it never does. So the way to the
// next instruction then leads through here, where the script of `manx debug` takes the step up again.
MANX_KEEP uintptr_t manx_step_goes_on_at;
MANX_KEEP __attribute__((naked)) void manx_stepped_over_access() {
  __asm__("jmp *manx_step_goes_on_at(%rip)");
}
}

namespace manx::registers {
namespace {

struct Slot {
  uint8_t code[arch::max_copy_bytes + 1];
  uint64_t operand;
  Span span;
  greg_t next_instruction;
  bool writes;
  bool is_debugged;
  bool is_taken;
};

constexpr size_t slot_count = 64;
constexpr uint8_t halt_instruction = 0xf4;
constexpr uint8_t breakpoint_instruction = 0xcc;

Slot* slots;
struct sigaction earlier_action;
bool is_catching;

// Threads and signal handlers may be amid an access too.
Slot& take_slot() {
  for (size_t at = 0;; at = (at + 1) % slot_count) {
    if (!__atomic_test_and_set(&slots[at].is_taken, __ATOMIC_ACQUIRE)) return slots[at];
  }
}

void give_back(Slot& slot) { __atomic_clear(&slot.is_taken, __ATOMIC_RELEASE); }

// A debugger's breakpoint hides the instruction's first byte, which the image's file still has.
void read_from_file(uintptr_t pc, uint8_t (&code)[arch::max_copy_bytes]) {
  const auto start = reinterpret_cast<uintptr_t>(&__ehdr_start);
  if (start == 0) return;
  const auto* segment = reinterpret_cast<const Elf64_Phdr*>(start + __ehdr_start.e_phoff);
  const uintptr_t address = __ehdr_start.e_type == ET_DYN ? pc - start : pc;
  for (size_t left = __ehdr_start.e_phnum; left != 0; --left, ++segment) {
    if (segment->p_type != PT_LOAD || address - segment->p_vaddr >= segment->p_filesz) continue;
    const long file = arch::open_file("/proc/self/exe", O_RDONLY);
    arch::system_call(SYS_pread64, file, code, sizeof code, segment->p_offset + address - segment->p_vaddr);
    arch::system_call(SYS_close, file);
  }
}

bool begin_access(const Block& block, uintptr_t address, greg_t& pc) {
  Slot& slot = take_slot();
  const auto* code = reinterpret_cast<const uint8_t*>(pc);
  uint8_t as_built[arch::max_copy_bytes] = {breakpoint_instruction};
  slot.is_debugged = *code == breakpoint_instruction;
  if (slot.is_debugged) read_from_file(static_cast<uintptr_t>(pc), as_built);
  const arch::X86Access access =
      arch::redirect_access(slot.is_debugged ? as_built : code, slot.code, &slot.operand);
  slot.span = {address, access.bytes};
  if (access.bytes == 0 || !block.span.holds(slot.span)) {
    give_back(slot);
    ((features::Failure() << "the access at ").hex(address)
     << (access.bytes != 0 ? " runs over the end of this block"
                           : " is not of one volatile number. A block copy cannot be followed"))
        .report(block.site);
    return false;
  }
  slot.code[access.copy_length] = halt_instruction;
  slot.next_instruction = pc + access.length;
  slot.writes = access.writes;
  slot.operand = access.reads ? read(slot.span) : 0;
  pc = reinterpret_cast<greg_t>(slot.code);
  return true;
}

void end_access(Slot& slot, greg_t& pc) {
  const Slot done = slot;
  give_back(slot);
  pc = done.next_instruction;
  if (done.writes) write(done.span, done.operand);
  if (!done.is_debugged) return;
  manx_step_goes_on_at = static_cast<uintptr_t>(pc);
  pc = reinterpret_cast<greg_t>(manx_stepped_over_access);
}

// Returns false for a fault that is the test's own.
bool serve(const siginfo_t& fault, greg_t& pc) {
  const uintptr_t in_slots = static_cast<uintptr_t>(pc) - reinterpret_cast<uintptr_t>(slots);
  if (in_slots < slot_count * sizeof(Slot)) {
    if (*reinterpret_cast<const uint8_t*>(pc) != halt_instruction) return false;
    end_access(slots[in_slots / sizeof(Slot)], pc);
    return true;
  }
  const auto address = reinterpret_cast<uintptr_t>(fault.si_addr);
  const Block* block = block_of({address, 1});
  const bool is_access =
      (fault.si_code == SEGV_ACCERR || fault.si_code == SEGV_MAPERR) && address != static_cast<uintptr_t>(pc);
  return block != nullptr && is_access && begin_access(*block, address, pc);
}

void on_fault(int number, siginfo_t* fault, void* context) {
  const int earlier_errno = errno;
  if (!serve(*fault, static_cast<ucontext_t*>(context)->uc_mcontext.gregs[REG_RIP])) {
    if ((earlier_action.sa_flags & SA_SIGINFO) != 0) {
      earlier_action.sa_sigaction(number, fault, context);
    } else {
      release_accesses();  // the instruction runs again, and faults again
    }
  }
  errno = earlier_errno;
}

}  // namespace

bool catch_accesses() {
  if (slots == nullptr) {
    slots = static_cast<Slot*>(
        arch::map_memory(slot_count * sizeof(Slot), MAP_PRIVATE, PROT_READ | PROT_WRITE | PROT_EXEC));
    if (slots == nullptr) return false;
  }
  if (is_catching) return true;
  // A test that ended in a callback has left its slot taken.
  for (size_t at = 0; at != slot_count; ++at) give_back(slots[at]);
  struct sigaction action{};
  action.sa_sigaction = on_fault;
  // A callback may access registers, or end the test with a jump that leaves the signal mask as it is.
  action.sa_flags = SA_SIGINFO | SA_ONSTACK | SA_NODEFER;
  is_catching = __sigaction(SIGSEGV, &action, &earlier_action) == 0;
  return is_catching;
}

void release_accesses() {
  if (is_catching) __sigaction(SIGSEGV, &earlier_action, nullptr);
  is_catching = false;
}

}  // namespace manx::registers

#else

bool manx::registers::catch_accesses() { return false; }
void manx::registers::release_accesses() {}

#endif
