# Before release 17, libclang cannot tell one operator from another.
if(TARGET manx_clang)
  file(STRINGS "${MANX_HEADER_clang_c_Index_h}/clang-c/Index.h" tells_operators REGEX clang_getCursorBinaryOperatorKind)
  if(NOT tells_operators)
    message(STATUS "Leaving out the tool 'mutate': it needs libclang 17 or later")
    return()
  endif()
endif()

manx_add_tool(mutate LINK manx_instrument manx_pages)
