# Dozens of the tests' projects would each compile the target library, most of them for a board and flags that another
# has had. This sends those sources, and none of the project's own, through ccache. It is included by each project().
if(NOT PROJECT_IS_TOP_LEVEL OR NOT PARTS_CACHE)
  return()
endif()

function(cache_parts folder)
  get_directory_property(folders DIRECTORY "${folder}" SUBDIRECTORIES)
  foreach(inner IN LISTS folders)
    cache_parts("${inner}")
  endforeach()
  if(folder MATCHES "/manx/parts$")
    get_directory_property(parts DIRECTORY "${folder}" BUILDSYSTEM_TARGETS)
    set_property(TARGET ${parts} PROPERTY CXX_COMPILER_LAUNCHER
                 env "CCACHE_DIR=${PARTS_CACHE}" "CCACHE_BASEDIR=${CMAKE_BINARY_DIR}" CCACHE_NOHASHDIR=1 ccache)
  endif()
endfunction()

cmake_language(DEFER CALL cache_parts "${PROJECT_SOURCE_DIR}")
