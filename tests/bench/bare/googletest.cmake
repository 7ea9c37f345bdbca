# Links the sources of a GoogleTest image for qemu-m3 without Manx, to be measured and never run. Call it after
# manx_add_tests, whose build of the library it takes. Like that image, it can throw and can print and scan a float.
set(bare_folder "${CMAKE_CURRENT_LIST_DIR}")
function(add_googletest_alone name)
  add_executable(${name} ${ARGN} "${bare_folder}/start.c" "${bare_folder}/googletest_main.cpp")
  set_target_properties(${name} PROPERTIES SUFFIX .elf)
  target_compile_options(${name} PRIVATE --specs=nano.specs -ffunction-sections -fdata-sections)
  target_link_libraries(${name} PRIVATE manx_googletest_sources -l:libstdc++.a)
  target_link_options(${name} PRIVATE --specs=nano.specs --specs=nosys.specs -nostartfiles -Wl,--gc-sections
                      -u_printf_float -u_scanf_float "-T${bare_folder}/link.ld")
endfunction()
