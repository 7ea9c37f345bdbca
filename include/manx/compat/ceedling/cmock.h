/* cmock.h: the few names of CMock's own that tests use beside their mocks. */
#ifndef CMOCK_FRAMEWORK_H
#define CMOCK_FRAMEWORK_H
#pragma GCC system_header
#include <manx/detail/cmock_layer.h>

#define CMock_Guts_MemFreeAll() manx_cmock_destroy(0)
#define CMock_Guts_MemFreeFinal() manx_cmock_destroy(0)

#endif
