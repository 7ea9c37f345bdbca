// own_boards.cpp: records the names of the project's own boards, so that the runner can tell one of them from
// a misspelt name. The section is never loaded. runner/plan/board_names.cpp reads it.
#include <manx/detail/records.h>

#ifdef MANX_OWN_BOARDS
__asm__(".pushsection " MANX_SECTION_BOARDS "\n.ascii \"" MANX_OWN_BOARDS "\"\n.popsection");
#endif
