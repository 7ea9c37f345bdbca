set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)

include(libraries.cmake)

# The shipped boards are compiled in, so the program needs no file beside it.
file(GLOB board_files CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/src/board/*/board.toml")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${board_files})
foreach(file IN LISTS board_files)
  cmake_path(GET file PARENT_PATH folder)
  cmake_path(GET folder FILENAME name)
  file(READ "${file}" text)
  string(APPEND SHIPPED_BOARDS "    {\"${name}\", R\"toml(${text})toml\"},\n")
  file(STRINGS "${folder}/board.cmake" arch REGEX "^set\\(MANX_ARCH ")
  list(TRANSFORM arch REPLACE "^set.MANX_ARCH ([a-z0-9_]+).*" "\"\\1\", ")
  string(APPEND SHIPPED_PROCESSORS ${arch})
endforeach()
configure_file(board/shipped_boards.hpp.in shipped_boards.hpp @ONLY)

option(MANX_BUILD_BY_FOLDER "Compile each folder as one unit, which is several times quicker for a whole build" ON)

# For a tool, or a set of tests, with all its subfolders.
function(manx_compile_as_one target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${MANX_BUILD_BY_FOLDER} UNITY_BUILD_BATCH_SIZE 0)
endfunction()

function(manx_compile_by_folder target)
  if(NOT MANX_BUILD_BY_FOLDER)
    return()
  endif()
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
  get_target_property(sources ${target} SOURCES)
  foreach(source IN LISTS sources)
    cmake_path(GET source PARENT_PATH folder)
    cmake_path(GET folder FILENAME group)
    set_source_files_properties("${source}" PROPERTIES UNITY_GROUP "${group}")
  endforeach()
endfunction()

function(manx_compile_as_runner target)
  target_include_directories(${target} SYSTEM PRIVATE "${MANX_TOML_INCLUDE}" "${MANX_UTF8_INCLUDE}" "${MANX_DTL_INCLUDE}")
  target_compile_definitions(${target} PRIVATE MANX_VERSION="${PROJECT_VERSION}")
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wconversion -Wshadow -Wno-missing-field-initializers)
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
    # GCC 12 sees an overlap inside std::string that is not there.
    target_compile_options(${target} PRIVATE -Wno-restrict)
  endif()
  target_link_libraries(${target} PRIVATE nlohmann_json::nlohmann_json)
endfunction()

file(GLOB sources CONFIGURE_DEPENDS */*.cpp processor/*/*.cpp frameworks/*/*.cpp)
list(FILTER sources EXCLUDE REGEX "/(cli|tools)/main.cpp$")
add_library(manx_runner STATIC ${sources})
target_include_directories(manx_runner PUBLIC . "${PROJECT_SOURCE_DIR}/include" PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")
target_compile_features(manx_runner PUBLIC cxx_std_20)
# Debian has no archive of fmt, so the runner compiles it in. The tools and tests load it, and compile sooner.
target_link_libraries(manx_runner PUBLIC manx_libraries INTERFACE fmt::fmt PRIVATE fmt::fmt-header-only CLI11::CLI11)
manx_compile_as_runner(manx_runner)
manx_compile_by_folder(manx_runner)

add_executable(manx cli/main.cpp)
add_executable(Manx::manx ALIAS manx)
target_link_libraries(manx PRIVATE manx_runner)
target_link_options(manx PRIVATE -Wl,--gc-sections,--as-needed ${manx_static_runtime})
set_target_properties(manx PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")

add_subdirectory(tools)
