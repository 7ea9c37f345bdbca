# Calls `function` with an image's name once the whole project has been read, since any folder may still add
# sources, libraries or options.
function(_manx_at_end function name)
  cmake_language(EVAL CODE "cmake_language(DEFER DIRECTORY [[${CMAKE_SOURCE_DIR}]] CALL ${function} ${name})")
endfunction()

# Likewise, but after all the calls that are waiting by then.
function(_manx_at_very_end function name)
  _manx_at_end(_manx_at_end "${function} [[${name}]]")
endfunction()

# For a library that is not the user's code.
function(_manx_never_count library)
  get_property(name TARGET ${library} PROPERTY NAME)
  set_property(TARGET ${name} PROPERTY MANX_NO_COVERAGE ON)
endfunction()

# Sets `result` to all that an image links, directly or not: targets, files and flags. An imported target can be
# seen only from its own folder and those below it.
function(_manx_linked_items name result)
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
    elseif(item MATCHES "[<>]")
      # A generator expression has no value yet, so all that it may name is taken.
      string(REGEX MATCHALL "[A-Za-z0-9_./+-]+(::[A-Za-z0-9_.+-]+)*" words "${item}")
      list(APPEND waiting ${words})
    endif()
  endwhile()
  set(${result} "${seen}" PARENT_SCOPE)
endfunction()

# Sets `result` to the text of an image's options, with those that it takes from its libraries. `kind` is
# COMPILE or LINK.
function(_manx_options_of name kind result)
  get_property(options TARGET ${name} PROPERTY ${kind}_OPTIONS)
  get_property(flags TARGET ${name} PROPERTY ${kind}_FLAGS)
  list(APPEND options "${flags}" "${CMAKE_C_FLAGS}" "${CMAKE_CXX_FLAGS}")
  _manx_linked_items(${name} items)
  foreach(item IN LISTS items)
    if(TARGET "${item}")
      get_property(more TARGET ${item} PROPERTY INTERFACE_${kind}_OPTIONS)
      list(APPEND options ${more})
    endif()
  endforeach()
  if(kind STREQUAL "LINK")
    list(APPEND options ${items} "${CMAKE_EXE_LINKER_FLAGS}")
  endif()
  set(${result} ";${options}" PARENT_SCOPE)
endfunction()
