# Cross-compiles for one Cortex-M board with Clang and lld:  cmake --toolchain arm-clang.cmake -DMANX_BOARD=qemu-m3
#
# Clang comes with no libraries for a board, so it borrows newlib-nano, libstdc++ and libgcc from arm-none-eabi-gcc.
# -DMANX_CLANG=clang-19 chooses another Clang.
set(manx_toolchain arm-clang)
include("${CMAKE_CURRENT_LIST_DIR}/../ManxToolchain.cmake")
set(CMAKE_SYSTEM_PROCESSOR arm)
list(APPEND CMAKE_TRY_COMPILE_PLATFORM_VARIABLES MANX_CLANG)
if(NOT MANX_CLANG)
  set(MANX_CLANG clang)
endif()

function(_manx_ask_gcc result)
  execute_process(COMMAND "${CMAKE_COMMAND}" -E env LC_ALL=C arm-none-eabi-gcc ${MANX_CPU_FLAGS} ${ARGN}
                  OUTPUT_VARIABLE answer ERROR_VARIABLE answer RESULT_VARIABLE status)
  if(NOT status EQUAL 0)
    message(FATAL_ERROR "arm-clang.cmake takes its libraries from arm-none-eabi-gcc, which failed. On Debian, install "
                        "gcc-arm-none-eabi, libnewlib-arm-none-eabi and libstdc++-arm-none-eabi-newlib.\n${answer}")
  endif()
  string(STRIP "${answer}" answer)
  set(${result} "${answer}" PARENT_SCOPE)
endfunction()

# GCC's folders of headers for `language`, but for those of the compiler itself, which Clang has its own of.
function(_manx_borrow_headers language name)
  _manx_ask_gcc(own -print-file-name=include)
  _manx_ask_gcc(said --specs=nano.specs -x ${name} -E -v /dev/null)
  string(REGEX MATCH "<\\.\\.\\.> search starts here:\n(.*)\nEnd of search list" said "${said}")
  string(REPLACE "\n" ";" folders "${CMAKE_MATCH_1}")
  list(TRANSFORM folders STRIP)
  list(REMOVE_ITEM folders "${own}" "${own}-fixed")
  set(flags)
  foreach(folder IN LISTS folders)
    # As in GCC, the C library's headers come after the compiler's.
    get_filename_component(folder "${folder}" REALPATH)
    if(folder MATCHES "/c\\+\\+/")
      list(APPEND flags "-isystem${folder}")
    else()
      list(APPEND flags "-idirafter${folder}")
    endif()
  endforeach()
  set(manx_${language}_headers ${flags} PARENT_SCOPE)
endfunction()

_manx_borrow_headers(C c)
_manx_borrow_headers(CXX c++)

# Those libraries were built with short enums. With no frame pointer, a function that never returns would end the
# backtrace. As part of the compiler's command, these flags survive a -DCMAKE_C_FLAGS= of the user's.
set(manx_clang_flags --target=arm-none-eabi ${MANX_CPU_FLAGS} -fshort-enums -fno-omit-frame-pointer -nostdlibinc)
string(REGEX REPLACE "clang([^/]*)$" "clang++\\1" manx_clang_cxx "${MANX_CLANG}")
set(CMAKE_C_COMPILER "${MANX_CLANG}" ${manx_clang_flags} ${manx_C_headers})
set(CMAKE_CXX_COMPILER "${manx_clang_cxx}" ${manx_clang_flags} ${manx_CXX_headers})
set(CMAKE_ASM_COMPILER "${MANX_CLANG}" ${manx_clang_flags} ${manx_C_headers})

# TARGET2 is how exception tables name a type. With --nmagic no segment begins with the ELF header, which a
# flasher would write over whatever lies before the image.
set(manx_libraries "-nostdlib -fuse-ld=lld -Wl,--target2=rel,--nmagic -Wno-unused-command-line-argument")
foreach(manx_library libc_nano.a libstdc++.a libgcc.a)
  _manx_ask_gcc(manx_path -print-file-name=${manx_library})
  get_filename_component(manx_path "${manx_path}" DIRECTORY)
  string(APPEND manx_libraries " \"-L${manx_path}\"")
endforeach()
set(CMAKE_C_STANDARD_LIBRARIES "${manx_libraries} -lm -lc_nano -lgcc")
set(CMAKE_CXX_STANDARD_LIBRARIES "${manx_libraries} -lstdc++_nano -lm -lc_nano -lgcc")
