# The examples, and the tests of what is installed. Those of tests/package are slow, and left to CI.

evc_glob(sources ${PROJECT_SOURCE_DIR}/examples/*.c)
foreach(source ${sources})
  get_filename_component(name ${source} NAME_WE)
  add_executable(example-${name} ${source})
  target_link_libraries(example-${name} PRIVATE evc-shared)
endforeach()

add_custom_command(OUTPUT manual.c DEPENDS ${PROJECT_SOURCE_DIR}/docs/man/libevc.3 VERBATIM
  COMMAND sed -n -e [[/^\.EX/,/^\.EE/!d]] -e [[/^\./d]] -e [[s/\\-/-/g]] -e [[s/\\&//]]
    -e [[s/\\e/\\/g]] -e "w manual.c" ${PROJECT_SOURCE_DIR}/docs/man/libevc.3)
add_executable(example-manual manual.c)
target_link_libraries(example-manual PRIVATE evc-shared)

# The tests build this themselves. Here it gets the compile command that the linter needs.
add_library(install-client OBJECT EXCLUDE_FROM_ALL install/client/client.c)
target_link_libraries(install-client PRIVATE evc-shared)

evc_glob(scripts install/*.sh)
foreach(script ${scripts})
  if(EVC_INSTALL)
    evc_test(${script} env CC=${CMAKE_C_COMPILER} "CFLAGS=${CMAKE_C_FLAGS}" sh ${script})
  else()
    evc_test(${script} sh -c "echo 'SKIP install: EVC_INSTALL is off' && exit 77")
  endif()
endforeach()
