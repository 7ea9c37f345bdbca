# Keeps the tests that lie in static libraries.
#
# Nothing refers to a test, so the linker would never take its object from an archive. Taking whole archives
# would clash with every function that a test replaces. So the linker is asked for the tests' symbols alone.

# The libraries may be defined or linked later. An imported one can be seen only from its own folder.
function(_manx_keep_archived_tests name)
  cmake_language(EVAL CODE "
    cmake_language(DEFER CALL _manx_find_archives ${name})
    cmake_language(DEFER DIRECTORY [[${CMAKE_SOURCE_DIR}]] CALL _manx_ask_for_archived_tests ${name})")
endfunction()

function(_manx_find_archives name)
  set(seen)
  get_property(waiting TARGET ${name} PROPERTY LINK_LIBRARIES)
  while(NOT "${waiting}" STREQUAL "")
    list(POP_FRONT waiting item)
    if(item IN_LIST seen OR item MATCHES "^\\$<TARGET_OBJECTS:")
      continue()
    endif()
    list(APPEND seen "${item}")
    if(TARGET "${item}")
      get_property(more TARGET ${item} PROPERTY INTERFACE_LINK_LIBRARIES)
      list(APPEND waiting ${more})
      get_target_property(type ${item} TYPE)
      get_target_property(is_imported ${item} IMPORTED)
      if(is_imported AND type MATCHES "STATIC|UNKNOWN")
        get_target_property(file ${item} LOCATION)
        list(APPEND waiting "${file}")
      elseif(type STREQUAL "STATIC_LIBRARY")
        set_property(TARGET ${name} APPEND PROPERTY MANX_ARCHIVES "$<TARGET_FILE:${item}>")
      endif()
    elseif(item MATCHES "[<>]")
      # To ask for a test of a library that is not linked after all does no harm.
      string(REGEX MATCHALL "[A-Za-z0-9_./+-]+(::[A-Za-z0-9_.+-]+)*" words "${item}")
      list(APPEND waiting ${words})
    elseif(item MATCHES "\\.a$" AND IS_ABSOLUTE "${item}")
      set_property(TARGET ${name} APPEND PROPERTY MANX_ARCHIVES "${item}")
    endif()
  endwhile()
endfunction()

function(_manx_ask_for_archived_tests name)
  _manx_find_archives(${name})
  get_property(archives TARGET ${name} PROPERTY MANX_ARCHIVES)
  list(REMOVE_DUPLICATES archives)
  if("${archives}" STREQUAL "")
    return()
  endif()
  set(options "${CMAKE_BINARY_DIR}/CMakeFiles/${name}$<CONFIG>.archived_tests")
  set(script "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/ManxListArchivedTests.cmake")
  add_custom_command(OUTPUT "${options}" DEPENDS ${archives} "${script}" VERBATIM
    COMMAND "${CMAKE_COMMAND}" "-Dnm=${CMAKE_NM}" "-Darchives=${archives}" "-Doutput=${options}" -P "${script}"
    COMMENT "Looking for tests in the libraries of ${name}")
  add_custom_target(${name}_archived_tests DEPENDS "${options}")
  add_dependencies(${name} ${name}_archived_tests)
  target_link_options(${name} PRIVATE "-Wl,@${options}")
endfunction()
