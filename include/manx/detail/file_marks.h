// file_marks.h: symbols that make any linker keep a file of tests, or refuse it. They take no flash.
//
// Nothing refers to a test, so a linker would leave its file in a static library. A file of tests therefore
// hashes its first test to a path of 16 digits in base 4. It defines a weak symbol for each start of that
// path, and leaves the three other digits at each step undefined. Any other file of tests defines one of
// those, so the linker takes it, and so on. A symbol that stays undefined is no error, since no code uses it.
// src/features/file_marks.cpp asks for the first digit.
//
// The file also uses a hidden symbol that only Manx defines, so it cannot be linked into a shared library.
#ifndef MANX_DETAIL_FILE_MARKS_H
#define MANX_DETAIL_FILE_MARKS_H
#include <manx/detail/base.h>

#define MANX_IN_IMAGE "manx_tests_belong_in_the_image_and_not_in_a_shared_library"
#ifdef __linux__
// Newer releases of lld pass over a relocation that changes nothing, so the PC spends four bytes. In .rodata
// they would part the tables of two files, which the runner could then not call as one range.
#define MANX_NEED_IMAGE ".pushsection .manx_in_image,\"aR\"\n.long " MANX_IN_IMAGE "-.\n.popsection\n"
#else
#define MANX_NEED_IMAGE ".reloc .,BFD_RELOC_NONE," MANX_IN_IMAGE "\n"
#endif

// Assembly, inside a retained section and after MANX_MARK_MACROS. `name` and `number` tell the file from all
// others. Only the first in a file counts.
#define MANX_MARK_FILE(name, number) ".ifndef .Lmanx_hash\nmanx_mark_file " name "," number "\n.endif\n"

// An assembler cannot take the code of a character, so each is given a number first.
// clang-format off
#define MANX_MARK_MACROS                                                                       \
  ".ifndef .Lmanx_macros\n.set .Lmanx_macros,0\n"                                              \
  ".macro manx_mark_path path\n"                                                               \
    ".weak \\path\n.set \\path,0\n.set .Lmanx_hash,.Lmanx_hash>>2\n"                           \
    ".if .Lmanx_hash==1\n"                                                                     \
    MANX_MARK_DIGIT(0, 1, 2, 3) MANX_MARK_DIGIT(1, 0, 2, 3)                                    \
    MANX_MARK_DIGIT(2, 0, 1, 3) MANX_MARK_DIGIT(3, 0, 1, 2)                                    \
    ".endif\n.endm\n"                                                                          \
  ".macro manx_mark_file name,number\n"                                                        \
    ".irpc c,\\name\n.set .Lmanx_code_\\c,0\n.endr\n.set .Lmanx_hash,0\n"                      \
    ".irpc c,abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_\n"                \
      ".set .Lmanx_hash,.Lmanx_hash+1\n.set .Lmanx_code_\\c,.Lmanx_hash\n.endr\n"              \
    ".set .Lmanx_hash,(\\number)&0xffffffff\n"                                                 \
    ".irpc c,\\name\n"                                                                         \
      ".set .Lmanx_hash,(.Lmanx_hash*16777619+.Lmanx_code_\\c)&0xffffffff\n.endr\n"            \
    ".set .Lmanx_hash,(.Lmanx_hash+0x100000000)<<2\nmanx_mark_path manx_0file\n"               \
    ".hidden " MANX_IN_IMAGE "\n" MANX_NEED_IMAGE ".endm\n.endif\n"
#define MANX_MARK_DIGIT(digit, a, b, c)                                                        \
  ".elseif (.Lmanx_hash&3)==" #digit "\n"                                                      \
    ".globl \\path\\()" #a ",\\path\\()" #b ",\\path\\()" #c "\n"                              \
    "manx_mark_path \\path\\()" #digit "\n"
// clang-format on

__asm__(MANX_MARK_MACROS);

#endif
