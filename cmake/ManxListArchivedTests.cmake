# A script of the build. It writes to `output` a linker option for each test and fixture in `archives`.
execute_process(COMMAND "${nm}" --extern-only --defined-only ${archives} OUTPUT_VARIABLE symbols
                RESULT_VARIABLE status ERROR_QUIET)
# An exit status is no failure: some ".a" files are linker scripts, and nm goes on to the next.
if(NOT status MATCHES "^[0-9]+$")
  message(FATAL_ERROR "'${nm}' could not look for tests in ${archives}: ${status}. "
                      "Set CMAKE_NM to the nm of your toolchain.")
endif()
# <manx/detail/table.h> makes these names.
string(REGEX MATCHALL " T manx_([^ \n]*_0dot_|0setup_|0teardown_)[^ \n]*\n" entries "${symbols}")
list(TRANSFORM entries REPLACE "^ T " "--undefined=")
list(JOIN entries "" options)
# A linker may refuse an empty file of options.
file(WRITE "${output}" "--gc-sections\n${options}")
