# What find_package(CppUTest) finds for a board under `manx test`. The adapter links the real library into these.
foreach(manx_library CppUTest::CppUTest CppUTest::CppUTestExt)
  if(NOT TARGET ${manx_library})
    add_library(${manx_library} INTERFACE IMPORTED GLOBAL)
    set_property(GLOBAL APPEND PROPERTY MANX_STAND_INS_cpputest ${manx_library})
  endif()
endforeach()
