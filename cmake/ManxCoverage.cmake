# manx_add_tests(... COVERAGE): compiles an image's sources with counters, and links counted copies of the
# project's libraries ahead of the libraries themselves. Firmware and other images keep the plain ones.
include_guard(GLOBAL)
include("${CMAKE_CURRENT_LIST_DIR}/ManxCopy.cmake")

function(_manx_add_coverage name)
  foreach(language C CXX)
    if(CMAKE_${language}_COMPILER_LOADED AND (NOT CMAKE_${language}_COMPILER_ID STREQUAL "GNU"
                                              OR CMAKE_${language}_COMPILER_VERSION VERSION_LESS 12))
      message(FATAL_ERROR "manx_add_tests(${name}): COVERAGE needs GCC 12 or later, and the compiler is "
                          "${CMAKE_${language}_COMPILER_ID} ${CMAKE_${language}_COMPILER_VERSION}. Choose GCC in a "
                          "fresh build folder, or leave COVERAGE out.")
    endif()
  endforeach()

  get_property(sources GLOBAL PROPERTY MANX_SOURCE_DIR)
  set(use "${CMAKE_CURRENT_BINARY_DIR}/manx_coverage.cpp")
  if(CMAKE_C_COMPILER_LOADED)
    cmake_path(REPLACE_EXTENSION use .c)
  endif()
  configure_file("${sources}/features/coverage/use.cpp" "${use}" COPYONLY)
  target_sources(${name} PRIVATE "${use}")

  _manx_count_in(${name})
  get_property(arch GLOBAL PROPERTY MANX_ARCH)
  if(arch STREQUAL "pc")
    # Counted code calls libgcov in place of fork and exec.
    target_link_options(${name} PRIVATE --coverage)
  else()
    # Each unit names this function, and nothing calls it. libgcov's would bring in stdio.
    target_link_options(${name} PRIVATE -Wl,--sort-section=name,--defsym=__gcov_merge_add=0)
  endif()
  _manx_at_end(_manx_link_counted ${name})
endfunction()

# Optimisation would merge and drop branches, and differently on each processor.
function(_manx_count_in target)
  set(options -g -O0 -fno-lto --coverage "-fprofile-exclude-files=/include/manx/|/c[+][+]/[0-9]")
  get_property(arch GLOBAL PROPERTY MANX_ARCH)
  get_property(sources GLOBAL PROPERTY MANX_SOURCE_DIR)
  # The specs file adds -fprofile-info-section, which clangd would refuse in compile_commands.json. GCC has no option
  # that keeps that section from being collected, so its name brings the assembler's flags along. The assembler
  # ignores the rest of the line after .extern, which is GCC's own flags.
  set(specs bare_metal)
  if(arch STREQUAL "pc")
    set(specs pc)
    list(APPEND options -fprofile-update=atomic)
  endif()
  # The expression keeps the path from being taken for a choice of C library, should it hold "nano".
  list(APPEND options "$<1:--specs>=${sources}/features/coverage/${specs}.specs")
  # A library's options come after a target's own, so these also win over any -O that the user adds later.
  if(NOT TARGET manx_counters)
    add_library(manx_counters INTERFACE IMPORTED GLOBAL)
    set_property(TARGET manx_counters PROPERTY INTERFACE_COMPILE_OPTIONS ${options})
  endif()
  set_property(TARGET ${target} APPEND PROPERTY LINK_LIBRARIES manx_counters)
  set_property(TARGET ${target} PROPERTY INTERPROCEDURAL_OPTIMIZATION OFF)
endfunction()

function(_manx_link_counted name)
  _manx_linked_items(${name} items)
  get_property(links TARGET ${name} PROPERTY LINK_LIBRARIES)
  get_property(sources TARGET ${name} PROPERTY SOURCES)
  string(REGEX MATCHALL "TARGET_OBJECTS:[^>]+" object_libraries "${sources}")
  list(TRANSFORM object_libraries REPLACE "^TARGET_OBJECTS:" "")
  set(archives)
  foreach(item IN LISTS items object_libraries)
    _manx_counted_copy(${item} copy type "STATIC|OBJECT")
    if(type STREQUAL "STATIC_LIBRARY")
      list(APPEND archives ${copy})
    elseif(type STREQUAL "OBJECT_LIBRARY")
      # Objects are linked whether needed or not, so the copy takes the library's place.
      string(REPLACE "$<TARGET_OBJECTS:${item}>" "$<TARGET_OBJECTS:${copy}>" sources "${sources}")
      list(TRANSFORM links REPLACE "^${item}$" "${copy}")
    endif()
  endforeach()
  if(archives)
    # The copies come after the image's objects and before its libraries. A group lets them call each other.
    set(objects ${links})
    list(FILTER objects INCLUDE REGEX "^\\$<TARGET_OBJECTS:")
    list(FILTER links EXCLUDE REGEX "^\\$<TARGET_OBJECTS:")
    list(PREPEND links ${objects} -Wl,--start-group ${archives} -Wl,--end-group)
  endif()
  set_target_properties(${name} PROPERTIES LINK_LIBRARIES "${links}" SOURCES "${sources}")
endfunction()

# Sets `result` to the counted copy of a library, and `result_type` to its type. Both are empty if the item is
# not a library of this project and of one of the `kinds`, or has the property MANX_NO_COVERAGE.
function(_manx_counted_copy item result result_type kinds)
  set(${result} "" PARENT_SCOPE)
  set(${result_type} "" PARENT_SCOPE)
  if(NOT TARGET "${item}")
    return()
  endif()
  foreach(property NAME TYPE IMPORTED MANX_NO_COVERAGE)
    get_property(its_${property} TARGET ${item} PROPERTY ${property})
  endforeach()
  if(its_IMPORTED OR its_MANX_NO_COVERAGE OR NOT its_TYPE MATCHES "^(${kinds})_LIBRARY$")
    return()
  endif()
  if(NOT TARGET ${its_NAME}_counted)
    _manx_copy_library(${its_NAME} ${its_NAME}_counted ${CMAKE_MATCH_1})
  endif()
  set(${result} ${its_NAME}_counted PARENT_SCOPE)
  set(${result_type} ${its_TYPE} PARENT_SCOPE)
endfunction()

function(_manx_copy_library library copy kind)
  add_library(${copy} ${kind} EXCLUDE_FROM_ALL)
  # Building the library first makes any sources and headers that are generated for it.
  add_dependencies(${copy} ${library})
  _manx_copy_compile_settings(${library} ${copy})
  # The library itself has given the warnings.
  target_compile_options(${copy} PRIVATE -w)
  # These may bring sources and objects. One that was imported in another folder cannot be named here.
  get_property(links TARGET ${library} PROPERTY LINK_LIBRARIES)
  foreach(item IN LISTS links)
    _manx_counted_copy("${item}" objects type OBJECT)
    if(objects)
      set_property(TARGET ${copy} APPEND PROPERTY LINK_LIBRARIES ${objects})
    elseif(TARGET "${item}")
      set_property(TARGET ${copy} APPEND PROPERTY LINK_LIBRARIES ${item})
    endif()
  endforeach()
  if(kind STREQUAL "OBJECT")
    # Through this, whoever links the copy gets what the library asks of its users, but not its objects.
    set_property(TARGET ${copy} PROPERTY INTERFACE_LINK_LIBRARIES ${library})
  endif()
  _manx_copy_sources(${library} ${copy} COUNTED)
  _manx_count_in(${copy})
endfunction()
