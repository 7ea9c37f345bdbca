# manx_add_tests(NAME SOURCES file... [LINK library...] [HOSTOPS back_end] [LIST file] [ARGS argument...] [OWN_MAIN]
#                [UNITY])
#
# Makes the image NAME, or NAME.elf in a cross build. docs/building.md describes the options.
function(manx_add_tests name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "OWN_MAIN;UNITY" "HOSTOPS;LIST" "SOURCES;LINK;ARGS")
  if(arg_UNPARSED_ARGUMENTS OR NOT arg_SOURCES)
    message(FATAL_ERROR "manx_add_tests(${name} ${arg_UNPARSED_ARGUMENTS} ...): expected "
                        "SOURCES, and then any of LINK, HOSTOPS, LIST, ARGS, OWN_MAIN and UNITY.")
  endif()
  if(arg_UNITY)
    include("${CMAKE_CURRENT_FUNCTION_LIST_DIR}/ManxUnity.cmake")
    _manx_add_unity_tests(${name})
  else()
    _manx_add_image(${name})
  endif()
endfunction()

# Makes one image from the caller's arg_ variables.
function(_manx_add_image name)
  get_target_property(arch manx_target MANX_ARCH)
  get_target_property(back_ends manx_target MANX_BACK_ENDS)

  # The PC has one back end, so one CMakeLists.txt can name an ARM back end and still build there.
  if(NOT arg_HOSTOPS OR (arch STREQUAL "pc" AND arg_HOSTOPS MATCHES "^(uart|semihosting)$"))
    list(GET back_ends 0 arg_HOSTOPS)
  endif()
  set(parts $<TARGET_OBJECTS:manx_target>)
  if(arg_HOSTOPS IN_LIST back_ends)
    list(APPEND parts $<TARGET_OBJECTS:manx_hostops_${arg_HOSTOPS}>)
  elseif(NOT arg_HOSTOPS STREQUAL "none")
    message(FATAL_ERROR "manx_add_tests(${name}): HOSTOPS is '${arg_HOSTOPS}'. Use uart, semihosting or none.")
  endif()
  if(NOT arg_OWN_MAIN)
    list(APPEND parts $<TARGET_OBJECTS:manx_default_main>)
  endif()

  add_executable(${name} ${parts} ${arg_SOURCES})
  target_link_libraries(${name} PRIVATE manx_headers ${arg_LINK})
  target_compile_options(${name} PRIVATE -g -ffunction-sections -fdata-sections)
  target_link_options(${name} PRIVATE -g -Wl,--gc-sections)
  if(arch STREQUAL "pc")
    # Symbols are then bound once, and not again after every fork.
    target_link_options(${name} PRIVATE -Wl,-z,now)
  else()
    _manx_link_for_arm(${name})
  endif()
endfunction()

function(_manx_link_for_arm name)
  get_target_property(scripts manx_target MANX_LINKER_SCRIPTS)
  set_target_properties(${name} PROPERTIES SUFFIX ".elf" LINK_DEPENDS "${scripts}")
  list(TRANSFORM scripts PREPEND "-T")
  target_compile_options(${name} PRIVATE --specs=nano.specs)
  target_link_options(${name} PRIVATE --specs=nano.specs -nostartfiles ${scripts})
  # Nano's own libstdc++ cannot throw. The full one costs nothing until the tests use it.
  if(NOT CMAKE_CXX_FLAGS MATCHES "-fno-exceptions")
    target_link_libraries(${name} PRIVATE -l:libstdc++.a)
  endif()
endfunction()
