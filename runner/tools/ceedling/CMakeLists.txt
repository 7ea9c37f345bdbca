manx_add_tool(ceedling PACKAGES yaml-0.1 LINK manx_clang)
if(TARGET manx_ceedling)
  # The parser of `manx fake`, without its command.
  file(GLOB parser CONFIGURE_DEPENDS ../fake/*.cpp)
  list(FILTER parser EXCLUDE REGEX "/fake_[a-z]*\\.cpp$")
  target_sources(manx_ceedling PRIVATE ${parser})
  set_source_files_properties(${parser} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
endif()
