manx_add_tool(ceedling PACKAGES yaml-0.1 LINK manx_clang)
if(TARGET manx_ceedling)
  # The parser of `manx fake`, without its command.
  target_sources(manx_ceedling PRIVATE ../fake/functions.cpp)
endif()
