# Links an image through `manx link`, which lets fakes replace functions and keeps the tests that lie in static
# libraries. docs/fakes.md describes it.

function(_manx_check_link name)
  # Manx's own tests are built beside the runner, and need neither.
  get_target_property(is_imported Manx::manx IMPORTED)
  if(is_imported)
    _manx_at_end(_manx_link_through_runner ${name})
    _manx_at_end(_manx_list_compile_commands ${name})
  endif()
endfunction()

# `manx link` passes any other image straight on. It goes first, since a launcher of the user's takes its first
# argument for the compiler.
function(_manx_link_through_runner name)
  get_target_property(runner Manx::manx IMPORTED_LOCATION)
  get_property(options TARGET ${name} PROPERTY MANX_LINK_OPTIONS)
  if(CMAKE_CROSSCOMPILING AND CMAKE_OBJCOPY)
    list(APPEND options --objcopy "${CMAKE_OBJCOPY}")
  endif()
  foreach(language C CXX)
    get_property(launcher TARGET ${name} PROPERTY ${language}_LINKER_LAUNCHER)
    set_property(TARGET ${name} PROPERTY ${language}_LINKER_LAUNCHER
                 "${runner}" link ${options} --compile-commands "${CMAKE_BINARY_DIR}/compile_commands.json" -- ${launcher})
  endforeach()
endfunction()

# Only the objects show whether there are fakes, and which files would miss one. `manx link` compiles a copy of
# such a file, so no target's options change.
function(_manx_list_compile_commands name)
  _manx_linked_items(${name} items)
  set(waiting ${name} ${items})
  set(seen)
  while(NOT "${waiting}" STREQUAL "")
    list(POP_FRONT waiting item)
    if(item IN_LIST seen OR NOT TARGET "${item}")
      continue()
    endif()
    list(APPEND seen "${item}")
    foreach(property NAME IMPORTED SOURCES INTERFACE_SOURCES LINK_LIBRARIES)
      get_property(its_${property} TARGET ${item} PROPERTY ${property})
    endforeach()
    if(NOT its_IMPORTED)
      set_property(TARGET ${its_NAME} PROPERTY EXPORT_COMPILE_COMMANDS ON)
      string(REGEX MATCHALL "TARGET_OBJECTS:[^>]+" objects "${its_SOURCES};${its_INTERFACE_SOURCES};${its_LINK_LIBRARIES}")
      list(TRANSFORM objects REPLACE "^TARGET_OBJECTS:" "")
      list(APPEND waiting ${objects})
    endif()
  endwhile()
endfunction()
