# A script of the build. It writes to `output` a linker option for each test and fixture in `archives`.
execute_process(COMMAND "${nm}" --extern-only --defined-only ${archives} OUTPUT_VARIABLE symbols
                RESULT_VARIABLE status ERROR_VARIABLE errors)
if(NOT status EQUAL 0)
  message(FATAL_ERROR "'${nm}' could not look for tests in ${archives}: ${status}\n${errors}"
                      "Set CMAKE_NM to the nm of your toolchain.")
endif()
# <manx/detail/table.h> makes these names.
string(REGEX MATCHALL " T manx_([^ \n]*_0dot_|0setup_|0teardown_)[^ \n]*\n" entries "${symbols}")
list(TRANSFORM entries REPLACE "^ T " "--undefined=")
list(JOIN entries "" options)
# A linker may refuse an empty file of options.
file(WRITE "${output}" "--gc-sections\n${options}")
