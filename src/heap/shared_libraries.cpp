// shared_libraries.cpp: on the PC, sends a shared library's calls of the allocators to their wrappers.
//
// The linker's --wrap reaches only what it links. Defining malloc here would reach everything, but would
// displace a sanitizer's, or the firmware's own. So each library's table of imported addresses is rewritten.
#include "ledger.hpp"

#ifdef __linux__
#include <link.h>
#include <string.h>

#include "../arch/pc/system.hpp"

// The functions of wrapped.txt that a shared library can import from glibc. The firmware may have its own of
// the allocators. dlopen is left out, since it searches the folders of whoever calls it.
// clang-format off
#define MANX_EACH_ALLOCATOR(f) \
  f(malloc) f(calloc) f(realloc) f(free) f(free_sized) f(free_aligned_sized) f(aligned_alloc) f(memalign)
#define MANX_EACH_OTHER_IMPORT(f)                                                                          \
  f(reallocarray) f(posix_memalign) f(valloc) f(pvalloc) f(strdup) f(strndup) f(wcsdup)                    \
  f(asprintf) f(vasprintf) f(__asprintf_chk) f(__vasprintf_chk) f(getline) f(getdelim) f(__getdelim)       \
  f(open_memstream) f(open_wmemstream) f(fclose) f(realpath) f(canonicalize_file_name) f(getcwd)           \
  f(get_current_dir_name) f(scandir) f(scandir64) f(fopen) f(fopen64) f(fdopen) f(fmemopen) f(tmpfile)     \
  f(tmpfile64) f(popen) f(pclose) f(opendir) f(fdopendir) f(closedir)                                      \
  MANX_EACH_SCANNER(f, ) MANX_EACH_SCANNER(f, __isoc99_) MANX_EACH_C23_SCANNER(f)
#define MANX_EACH_SCANNER(f, prefix) \
  f(prefix##scanf) f(prefix##fscanf) f(prefix##sscanf) f(prefix##vscanf) f(prefix##vfscanf) f(prefix##vsscanf)
// clang-format on
#if __GLIBC_PREREQ(2, 38)
#define MANX_EACH_C23_SCANNER(f) MANX_EACH_SCANNER(f, __isoc23_)
#else
#define MANX_EACH_C23_SCANNER(f)
#endif

#define MANX_DECLARE_WRAPPER(name) extern "C" void manx_wrapper_of_##name() __asm__("__wrap_" #name);
MANX_EACH_ALLOCATOR(MANX_DECLARE_WRAPPER)
MANX_EACH_OTHER_IMPORT(MANX_DECLARE_WRAPPER)

namespace manx::heap {
namespace {

struct Import {
  const char* name;
  void (*wrapper)();
  bool is_allocator;
};
#define MANX_ALLOCATOR_IMPORT(name) {#name, manx_wrapper_of_##name, true},
#define MANX_OTHER_IMPORT(name) {#name, manx_wrapper_of_##name, false},
const Import imports[] = {MANX_EACH_ALLOCATOR(MANX_ALLOCATOR_IMPORT)
                              MANX_EACH_OTHER_IMPORT(MANX_OTHER_IMPORT)};

// What these allocate for themselves is no leak.
const char* const runtimes[] = {"/ld-",       "/libc.",        "/libm.",     "/libpthread.", "/libdl.",
                                "/librt.",    "/libnss_",      "/gconv/",    "/libgcc_s.",   "/libstdc++.",
                                "/libc++",    "/libunwind.",   "/libasan.",  "/liblsan.",    "/libtsan.",
                                "/libubsan.", "/libclang_rt.", "/vgpreload_"};

bool is_watched(const char* path) {
  for (const char* runtime : runtimes) {
    if (strstr(path, runtime) != nullptr) return false;
  }
  // The image itself has no name, and the kernel's library no folder.
  return strchr(path, '/') != nullptr;
}

const ElfW(Phdr) * find_segment(const dl_phdr_info& library, ElfW(Word) type) {
  for (size_t index = 0; index < library.dlpi_phnum; ++index) {
    if (library.dlpi_phdr[index].p_type == type) return &library.dlpi_phdr[index];
  }
  return nullptr;
}

// 0 if the library has no such entry. The loader has already added its base to an address.
uintptr_t dynamic_entry(const dl_phdr_info& library, ElfW(Sxword) tag) {
  const auto* entry =
      reinterpret_cast<const ElfW(Dyn)*>(library.dlpi_addr + find_segment(library, PT_DYNAMIC)->p_vaddr);
  while (entry->d_tag != DT_NULL && entry->d_tag != tag) ++entry;
  return entry->d_un.d_ptr;
}

void store_address(const dl_phdr_info& library, uintptr_t slot, void (*wrapper)()) {
  const auto page_of = [](uintptr_t address) { return address & ~(page_bytes() - 1); };
  const ElfW(Phdr)* locked = find_segment(library, PT_GNU_RELRO);
  const uintptr_t first = locked != nullptr ? library.dlpi_addr + locked->p_vaddr : 0;
  const bool is_locked =
      locked != nullptr && slot >= page_of(first) && slot < page_of(first + locked->p_memsz);
  auto* page = reinterpret_cast<void*>(page_of(slot));
  if (is_locked) arch::system_call(SYS_mprotect, page, page_bytes(), PROT_READ | PROT_WRITE);
  *reinterpret_cast<void (**)()>(slot) = wrapper;
  if (is_locked) arch::system_call(SYS_mprotect, page, page_bytes(), PROT_READ);
}

void redirect(const dl_phdr_info& library, ElfW(Sxword) table_tag, ElfW(Sxword) size_tag) {
  const auto* relocations = reinterpret_cast<const Elf64_Rela*>(dynamic_entry(library, table_tag));
  const size_t count = dynamic_entry(library, size_tag) / sizeof *relocations;
  const auto* symbols = reinterpret_cast<const Elf64_Sym*>(dynamic_entry(library, DT_SYMTAB));
  const auto* names = reinterpret_cast<const char*>(dynamic_entry(library, DT_STRTAB));
  const auto* versions = reinterpret_cast<const Elf64_Versym*>(dynamic_entry(library, DT_VERSYM));
  for (const Elf64_Rela* relocation = relocations; relocation != relocations + count; ++relocation) {
    const Elf64_Sym& symbol = symbols[ELF64_R_SYM(relocation->r_info)];
    if (symbol.st_name == 0 || symbol.st_shndx != SHN_UNDEF) continue;
    const uintptr_t slot = library.dlpi_addr + relocation->r_offset;
    // glibc's functions have a version. One without is the firmware's own, and may mean anything.
    const bool is_glibcs = versions != nullptr && versions[ELF64_R_SYM(relocation->r_info)] > VER_NDX_GLOBAL;
    for (const Import& import : imports) {
      if ((is_glibcs || import.is_allocator) && strcmp(names + symbol.st_name, import.name) == 0)
        store_address(library, slot, import.wrapper);
    }
  }
}

unsigned long long loads_seen;

int watch_library(dl_phdr_info* library, size_t /*size*/, void* loads) {
  *static_cast<unsigned long long*>(loads) = library->dlpi_adds;
  if (library->dlpi_adds == loads_seen) return 1;
  if (is_watched(library->dlpi_name)) {
    redirect(*library, DT_JMPREL, DT_PLTRELSZ);
    redirect(*library, DT_RELA, DT_RELASZ);
  }
  return 0;
}

}  // namespace

void watch_shared_libraries() {
  unsigned long long loads = 0;
  dl_iterate_phdr(watch_library, &loads);
  loads_seen = loads;
}

}  // namespace manx::heap
#endif

extern "C" void* __real_dlopen(const char* path, int flags);

MANX_OTHER_ALLOCATOR void* __wrap_dlopen(const char* path, int flags) {
  void* library = __real_dlopen(path, flags);
#ifdef __linux__
  manx::heap::watch_shared_libraries();
#endif
  return library;
}
