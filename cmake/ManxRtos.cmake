# Compiles src/rtos/freertos.c into an image whose tests run under FreeRTOS. It reads the caller's arg_ variables.
function(_manx_join_rtos name)
  get_property(arch GLOBAL PROPERTY MANX_ARCH)
  if(arch STREQUAL "pc" AND arg_FREERTOS)
    message(FATAL_ERROR "manx_add_tests(${name}): FREERTOS needs a board. Put this image under "
                        "if(CMAKE_CROSSCOMPILING), and on the PC fake the kernel's functions.")
  elseif(NOT arch STREQUAL "pc" AND (arg_FREERTOS OR arg_OWN_MAIN))
    set_target_properties(${name} PROPERTIES MANX_FREERTOS "${arg_FREERTOS}" MANX_OWN_MAIN "${arg_OWN_MAIN}")
    _manx_at_end(_manx_add_freertos ${name})
  endif()
endfunction()

# Sets `result` to the target that compiles the kernel for an image, if one does.
function(_manx_find_freertos name result)
  _manx_linked_items(${name} items)
  foreach(item ${name} ${items})
    if(NOT TARGET "${item}")
      continue()
    endif()
    get_property(folder TARGET ${item} PROPERTY SOURCE_DIR)
    foreach(property SOURCES INTERFACE_SOURCES)
      get_property(files TARGET ${item} PROPERTY ${property})
      list(FILTER files INCLUDE REGEX "(^|/)tasks\\.c$")
      foreach(file IN LISTS files)
        cmake_path(ABSOLUTE_PATH file BASE_DIRECTORY "${folder}")
        cmake_path(REPLACE_FILENAME file include/FreeRTOS.h)
        if(EXISTS "${file}" AND property STREQUAL "SOURCES")
          set(${result} ${item} PARENT_SCOPE)
        elseif(EXISTS "${file}")
          set(${result} ${name} PARENT_SCOPE)
        endif()
      endforeach()
    endforeach()
  endforeach()
endfunction()

function(_manx_add_freertos name)
  get_property(is_asked TARGET ${name} PROPERTY MANX_FREERTOS)
  get_property(has_own_main TARGET ${name} PROPERTY MANX_OWN_MAIN)
  set(kernel)
  if(is_asked)
    set(kernel ${name})
  endif()
  _manx_find_freertos(${name} kernel)
  if(NOT kernel)
    return()
  endif()

  # A backtrace must lead through the kernel to the test. This changes none of its code.
  target_compile_options(${kernel} PRIVATE -g)

  # Each image has a file of its own, since a file's settings hold for its whole folder.
  get_property(sources GLOBAL PROPERTY MANX_SOURCE_DIR)
  get_property(folder TARGET ${name} PROPERTY BINARY_DIR)
  set(file "${folder}/${name}_manx_freertos.c")
  set(text "#include \"${sources}/rtos/freertos.c\"\n")
  if(NOT has_own_main)
    string(PREPEND text "#define MANX_FREERTOS_MAIN\n")
  endif()
  file(CONFIGURE OUTPUT "${file}" CONTENT "${text}" @ONLY)
  # The kernel's headers may be private to its library.
  set_source_files_properties("${file}" TARGET_DIRECTORY ${name} PROPERTIES COMPILE_OPTIONS "-w;-std=gnu11"
    INCLUDE_DIRECTORIES "$<TARGET_PROPERTY:${kernel},INCLUDE_DIRECTORIES>"
    COMPILE_DEFINITIONS "$<TARGET_PROPERTY:${kernel},COMPILE_DEFINITIONS>" SKIP_UNITY_BUILD_INCLUSION ON)
  # It goes first, so that its weak hooks win over a vendor's empty ones.
  get_property(files TARGET ${name} PROPERTY SOURCES)
  set_property(TARGET ${name} PROPERTY SOURCES "${file}" ${files})
endfunction()
