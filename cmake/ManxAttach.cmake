# manx_attach(TARGET SOURCES file... [LINK library...] [HOSTOPS back_end] [LIST file] [ARGS argument...] [COVERAGE]
#             [HEAP] [SPLIT] [STORIES path...])
#
# Adds tests to an executable that the project or its SDK made. docs/vendor-projects.md describes it.
function(manx_attach name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "COVERAGE;HEAP;SPLIT" "HOSTOPS;LIST" "SOURCES;LINK;ARGS;STORIES")
  if(arg_UNPARSED_ARGUMENTS OR NOT arg_SOURCES OR arg_KEYWORDS_MISSING_VALUES MATCHES "HOSTOPS|LIST")
    message(FATAL_ERROR "manx_attach(${name} ${arg_UNPARSED_ARGUMENTS} ...): expected SOURCES, and then any of "
                        "LINK, HOSTOPS, LIST, STORIES and ARGS with their values, COVERAGE, HEAP and SPLIT.")
  endif()
  set(type)
  if(TARGET ${name})
    get_target_property(type ${name} TYPE)
  endif()
  if(NOT type STREQUAL "EXECUTABLE")
    message(FATAL_ERROR "manx_attach(${name}): there is no executable of that name. Call it after add_executable.")
  endif()
  get_property(links TARGET ${name} PROPERTY LINK_LIBRARIES)
  if(manx_headers IN_LIST links)
    message(FATAL_ERROR "manx_attach(${name}): it has tests already. Add more of them with target_sources.")
  endif()

  set(arg_ATTACHED ON)
  set(arg_OWN_MAIN ON)
  target_sources(${name} PRIVATE ${arg_SOURCES})
  target_compile_definitions(${name} PRIVATE MANX_TESTS)
  get_property(arch GLOBAL PROPERTY MANX_ARCH)
  if(NOT arch STREQUAL "pc")
    set(arg_PARTS attached)
    # These win even over a definition that is not weak.
    target_link_options(${name} PRIVATE
      -Wl,--defsym=_exit=manx_attached_exit -Wl,--defsym=__assert_func=manx_attached_assert)
    set_property(TARGET ${name} APPEND PROPERTY MANX_LINK_OPTIONS --attached)
  endif()
  _manx_add_image(${name})
endfunction()
