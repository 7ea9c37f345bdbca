// waits.cpp: notices when a test throws a child's status away, as in wait(NULL).
//
// Nothing shows that afterwards, and defining wait here would take a name from the program. So the image's
// table of imported addresses is rewritten, at its first fork.
#include <elf.h>
#include <string.h>
#include <sys/wait.h>

#include "process.hpp"

extern "C" {
int __waitpid(int id, int* status, int options);
unsigned long __getauxval(unsigned long type);
__attribute__((weak)) extern const Elf64_Ehdr __ehdr_start;

extern int (*manx_real_wait3)(int* status, int options, void* usage);
extern int (*manx_real_wait4)(int id, int* status, int options, void* usage);
extern int (*manx_real_waitid)(int kind, unsigned id, siginfo_t* end, int options);
}

// glibc has no reserved names for these three. The program may have given theirs to anything, so they are
// named where no compiler compares types, and called only in place of an import from glibc.
__asm__(
    ".pushsection .data\n.balign 8\n.irp name,wait3,wait4,waitid\n.weakref manx_weak_\\name,\\name\n"
    ".globl manx_real_\\name\nmanx_real_\\name:.quad manx_weak_\\name\n.endr\n.popsection");

namespace manx::arch {
namespace {

int after_wait(int ended, const int* status) {
  if (ended > 0 && status == nullptr) on_status_discarded(ended);
  return ended;
}

int watched_waitpid(int id, int* status, int options) {
  return after_wait(__waitpid(id, status, options), status);
}

int watched_wait(int* status) { return watched_waitpid(-1, status, 0); }

int watched_wait3(int* status, int options, void* usage) {
  return after_wait(manx_real_wait3(status, options, usage), status);
}

int watched_wait4(int id, int* status, int options, void* usage) {
  return after_wait(manx_real_wait4(id, status, options, usage), status);
}

int watched_waitid(int kind, unsigned id, siginfo_t* end, int options) {
  siginfo_t discarded{};
  const int result = manx_real_waitid(kind, id, end != nullptr ? end : &discarded, options);
  if ((options & WNOWAIT) == 0) after_wait(discarded.si_pid, nullptr);
  return result;
}

const Elf64_Phdr* image_segment(uint32_t type) {
  const auto* segments =
      reinterpret_cast<const Elf64_Phdr*>(reinterpret_cast<uintptr_t>(&__ehdr_start) + __ehdr_start.e_phoff);
  for (size_t at = 0; at != __ehdr_start.e_phnum; ++at) {
    if (segments[at].p_type == type) return &segments[at];
  }
  return nullptr;
}

uintptr_t loaded_address(uintptr_t in_file) {
  return in_file + (__ehdr_start.e_type == ET_DYN ? reinterpret_cast<uintptr_t>(&__ehdr_start) : 0);
}

// 0 if the image has no such entry.
uintptr_t dynamic_value(int64_t tag) {
  const auto* entry = reinterpret_cast<const Elf64_Dyn*>(loaded_address(image_segment(PT_DYNAMIC)->p_vaddr));
  while (entry->d_tag != DT_NULL && entry->d_tag != tag) ++entry;
  return entry->d_un.d_ptr;
}

// The loader has added the image's base already, unless the linker made the section read-only.
template <class Entry>
const Entry* dynamic_table(int64_t tag) {
  const uintptr_t address = dynamic_value(tag);
  const bool is_loaded = address == 0 || address >= loaded_address(0);
  return reinterpret_cast<const Entry*>(is_loaded ? address : loaded_address(address));
}

// Any other relocation is that of a variable, which the program may have changed since.
bool is_import(const Elf64_Rela& relocation) {
  const auto type = ELF64_R_TYPE(relocation.r_info);
#ifdef __x86_64__
  return type == R_X86_64_JUMP_SLOT || type == R_X86_64_GLOB_DAT;
#else
  return type == R_AARCH64_JUMP_SLOT || type == R_AARCH64_GLOB_DAT;
#endif
}

template <class Function>
void replace_import(uintptr_t slot, Function* function) {
  const uintptr_t page_bytes = __getauxval(AT_PAGESZ);
  const auto page_of = [&](uintptr_t address) { return address & ~(page_bytes - 1); };
  const Elf64_Phdr* locked = image_segment(PT_GNU_RELRO);
  const bool is_locked = locked != nullptr && slot >= page_of(loaded_address(locked->p_vaddr)) &&
                         slot < page_of(loaded_address(locked->p_vaddr + locked->p_memsz));
  if (is_locked) system_call(SYS_mprotect, page_of(slot), page_bytes, PROT_READ | PROT_WRITE);
  __atomic_store_n(reinterpret_cast<Function**>(slot), function, __ATOMIC_RELAXED);
  if (is_locked) system_call(SYS_mprotect, page_of(slot), page_bytes, PROT_READ);
}

void watch_waits_in(int64_t table_tag, int64_t size_tag) {
  const auto* relocations = dynamic_table<Elf64_Rela>(table_tag);
  const size_t count = dynamic_value(size_tag) / sizeof *relocations;
  const auto* symbols = dynamic_table<Elf64_Sym>(DT_SYMTAB);
  const auto* names = dynamic_table<char>(DT_STRTAB);
  const auto* versions = dynamic_table<Elf64_Versym>(DT_VERSYM);
  for (size_t at = 0; versions != nullptr && at != count; ++at) {
    const size_t symbol = ELF64_R_SYM(relocations[at].r_info);
    // glibc's functions have a version. One without is the firmware's own, from a shared library.
    if (!is_import(relocations[at]) || versions[symbol] <= VER_NDX_GLOBAL) continue;
    const uintptr_t slot = loaded_address(relocations[at].r_offset);
    const auto is = [&](const char* name) { return strcmp(names + symbols[symbol].st_name, name) == 0; };
    if (is("wait")) replace_import(slot, watched_wait);
    if (is("waitpid")) replace_import(slot, watched_waitpid);
    // An import with a value has its stub for an address, so the real function would be the watched one.
    if (symbols[symbol].st_value != 0) continue;
    if (is("wait3")) replace_import(slot, watched_wait3);
    if (is("wait4")) replace_import(slot, watched_wait4);
    if (is("waitid")) replace_import(slot, watched_waitid);
  }
}

bool are_waits_watched;

}  // namespace

void watch_waits() {
  if (__atomic_exchange_n(&are_waits_watched, true, __ATOMIC_ACQ_REL)) return;
  // A static image imports nothing.
  if (&__ehdr_start == nullptr || image_segment(PT_INTERP) == nullptr) return;
  watch_waits_in(DT_JMPREL, DT_PLTRELSZ);
  watch_waits_in(DT_RELA, DT_RELASZ);
}

}  // namespace manx::arch
