# The tools: programs of their own, so that `manx run` never loads their libraries. `manx model` executes the
# manx-model beside it; cli/main.cpp lists them.
#
#   manx_add_tool(NAME [PACKAGES package...] [HEADERS header...] [LIBRARIES library...] [LINK target...])
#   manx_add_tool_library(NAME ...)       the same, for code that tools share
#
# Each makes the library manx_NAME from the sources in its folder and below. A package is pkg-config's, which
# knows its flags and what it needs in turn. For a library that has neither, a header is found as it is included, and the
# library by its short name. If any is missing, the tool is left out.
option(MANX_BUILD_TOOLS "Build each tool whose libraries are installed" ON)
if(NOT MANX_BUILD_TOOLS)
  return()
endif()

# -O3 takes longer to compile, and gains the tools nothing.
string(REPLACE -O3 -O2 CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")

# Debian keeps these out of the usual folders.
file(GLOB llvm_prefixes /usr/lib/llvm-*)
list(SORT llvm_prefixes COMPARE NATURAL ORDER DESCENDING)
list(APPEND CMAKE_PREFIX_PATH ${llvm_prefixes})

function(manx_add_tool_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "PACKAGES;HEADERS;LIBRARIES;LINK")
  set(missing "")
  set(folders)
  set(libraries)
  foreach(package IN LISTS arg_PACKAGES)
    pkg_check_modules(MANX_TOOL_PACKAGE_${package} QUIET IMPORTED_TARGET GLOBAL ${package})
    list(APPEND libraries PkgConfig::MANX_TOOL_PACKAGE_${package})
    if(NOT MANX_TOOL_PACKAGE_${package}_FOUND)
      string(APPEND missing " ${package}")
    endif()
  endforeach()
  foreach(header IN LISTS arg_HEADERS)
    string(MAKE_C_IDENTIFIER "MANX_HEADER_${header}" found)
    find_path(${found} ${header} PATH_SUFFIXES eigen3)
    list(APPEND folders "${${found}}")
    if(NOT ${found})
      string(APPEND missing " ${header}")
    endif()
  endforeach()
  foreach(library IN LISTS arg_LIBRARIES)
    find_library(MANX_TOOL_LIBRARY_${library} ${library})
    list(APPEND libraries "${MANX_TOOL_LIBRARY_${library}}")
    if(NOT MANX_TOOL_LIBRARY_${library})
      string(APPEND missing " lib${library}")
    endif()
  endforeach()
  foreach(target IN LISTS arg_LINK)
    if(NOT TARGET ${target})
      string(APPEND missing " ${target}")
    endif()
  endforeach()
  if(NOT missing STREQUAL "")
    message(STATUS "Leaving out the tool '${name}', for lack of${missing}")
    return()
  endif()

  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
  add_library(manx_${name} STATIC ${sources})
  target_include_directories(manx_${name} SYSTEM PUBLIC ${folders})
  target_link_libraries(manx_${name} PUBLIC ${arg_LINK} manx_runner ${libraries})
  manx_compile_as_runner(manx_${name})
  manx_compile_as_one(manx_${name})
endfunction()

function(manx_add_tool name)
  manx_add_tool_library(${ARGV})
  if(NOT TARGET manx_${name})
    return()
  endif()
  add_executable(manx-${name} "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/main.cpp")
  target_link_libraries(manx-${name} PRIVATE manx_${name})
  target_link_options(manx-${name} PRIVATE -Wl,--gc-sections,--as-needed)
  set_target_properties(manx-${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
  # A build of the runner alone can be installed too.
  install(TARGETS manx-${name} DESTINATION bin OPTIONAL COMPONENT tools)
  add_dependencies(tools manx-${name})
endfunction()

add_custom_target(tools)

# What the others share comes first.
foreach(tool clang instrument pages fake ceedling farm model mutate paths story)
  add_subdirectory(${tool})
endforeach()
