# Adding a test is adding a file: docs/testing.md says where.

function(evc_glob variable)
  file(GLOB files CONFIGURE_DEPENDS ${ARGN})
  set(${variable} ${files} PARENT_SCOPE)
endfunction()

# The programs that tests measure. A sanitizer would add to their counts, and PIE move their code.
evc_glob(sources programs/*.c)
set(programs "")
foreach(source ${sources})
  get_filename_component(name ${source} NAME_WE)
  add_executable(${name} ${source})
  set_target_properties(${name} PROPERTIES POSITION_INDEPENDENT_CODE OFF)
  target_compile_options(${name} PRIVATE -fno-sanitize=all)
  target_link_options(${name} PRIVATE -fno-sanitize=all -no-pie)
  target_link_libraries(${name} PRIVATE Threads::Threads)
  list(APPEND programs ${name})
endforeach()

# A program that measures itself, and counts the library's allocations.
add_executable(metered clients/metered.c)
target_link_libraries(metered PRIVATE evc-static)
target_link_options(metered PRIVATE LINKER:--wrap=malloc,--wrap=calloc,--wrap=realloc)
list(APPEND programs metered)

# What scripts/test-guest copies into a guest: evc, and a folder of the programs alone.
add_library(prefault MODULE EXCLUDE_FROM_ALL guest/prefault.c)
list(TRANSFORM programs REPLACE ".+" "$<TARGET_FILE:\\0>" OUTPUT_VARIABLE program_files)
add_custom_target(guest-files
  COMMAND ${CMAKE_COMMAND} -E make_directory ${PROJECT_BINARY_DIR}/programs
  COMMAND ${CMAKE_COMMAND} -E copy ${program_files} $<TARGET_FILE:prefault>
    ${PROJECT_BINARY_DIR}/programs
  DEPENDS evc-cli prefault ${programs})

include(bench/bench.cmake)

add_subdirectory(fuzz)

# The scripts that use these build them. Here they get the compile command that the linter needs.
add_library(rig-spin OBJECT EXCLUDE_FROM_ALL guest/rig/spin.c)
add_library(libpfm4-ask OBJECT EXCLUDE_FROM_ALL ../scripts/libpfm4/ask.c)

# The tests build these themselves. Here they get the compile commands that the linter needs.
if(NOT CMAKE_CROSSCOMPILING)
  set(emitted ${PROJECT_BINARY_DIR}/emitted)
  file(MAKE_DIRECTORY ${emitted})
  add_custom_command(OUTPUT ${emitted}/counters.h DEPENDS evc-cli
    COMMAND evc-cli emit -o ${emitted}/counters.h faults)
  add_library(emit-clients OBJECT emit/client.c emit/reference.c ${emitted}/counters.h)
  target_include_directories(emit-clients PRIVATE ${emitted})
endif()

# Names the test after its file, as in unit/text.
function(evc_test file)
  file(RELATIVE_PATH name ${CMAKE_CURRENT_SOURCE_DIR} ${file})
  string(REGEX REPLACE "\\.[a-z]+$" "" name ${name})
  add_test(NAME ${name} COMMAND ${ARGN})
  set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 120
    ENVIRONMENT "EVC=$<TARGET_FILE:evc-cli>;PROGRAMS=${CMAKE_CURRENT_BINARY_DIR}")
  set_property(TEST ${name} APPEND PROPERTY ENVIRONMENT
    EVC_IGNORE_INSTALLED=1 XDG_CACHE_HOME=${CMAKE_CURRENT_BINARY_DIR}/cache)
endfunction()

evc_glob(transcripts golden/*.t)
foreach(transcript ${transcripts})
  evc_test(${transcript} sh ${CMAKE_CURRENT_SOURCE_DIR}/golden/run ${transcript})
endforeach()

evc_glob(transcripts released/*.t)
foreach(transcript ${transcripts})
  evc_test(${transcript} env RELEASED=${CMAKE_CURRENT_SOURCE_DIR}/released
    sh ${CMAKE_CURRENT_SOURCE_DIR}/golden/run ${transcript})
endforeach()

find_program(EVC_PYTHON python3)
function(evc_conformance_test name)
  set(name ${CMAKE_CURRENT_SOURCE_DIR}/conformance/${name})
  if(EVC_PYTHON)
    evc_test(${name} ${EVC_PYTHON} ${CMAKE_CURRENT_SOURCE_DIR}/conformance/check
      $<TARGET_FILE:evc-cli> ${ARGN})
  else()
    evc_test(${name} sh -c "echo 'SKIP conformance: python3 is not installed' && exit 77")
  endif()
endfunction()
foreach(set syntax vendor field beyond dialects libpfm4 recent)
  evc_conformance_test(${set} ${set})
  evc_conformance_test(${set}-reverse ${set} --reverse)
endforeach()
evc_conformance_test(recent-by-name recent --by-name)
evc_conformance_test(data-src data-src)

evc_glob(transcripts import/*.t)
foreach(transcript ${transcripts})
  if(TARGET evc-import)
    evc_test(${transcript} sh ${CMAKE_CURRENT_SOURCE_DIR}/golden/run ${transcript})
  else()
    evc_test(${transcript} sh -c "echo 'SKIP import: jansson is not installed' && exit 77")
  endif()
endforeach()

# The command's writers, with made-up reports in the place of a measurement.
add_executable(sample reports/sample.c)
target_link_libraries(sample PRIVATE evc-commands)

evc_glob(transcripts reports/*.t)
foreach(transcript ${transcripts})
  evc_test(${transcript} sh ${CMAKE_CURRENT_SOURCE_DIR}/golden/run ${transcript})
endforeach()

evc_glob(scripts live/*.sh)
foreach(script ${scripts})
  evc_test(${script} sh ${script})
endforeach()
# It starts evc two thousand times, which is slow under a sanitizer.
set_tests_properties(live/control-characters PROPERTIES TIMEOUT 300)

include(install/install.cmake)

find_package(PkgConfig QUIET)
if(PKG_CONFIG_FOUND)
  pkg_check_modules(CHECK QUIET IMPORTED_TARGET check>=0.13)
endif()
if(NOT CHECK_FOUND)
  message(STATUS "Check is not installed, so the tests in C are left out")
  add_test(NAME unit COMMAND sh -c "echo 'SKIP unit: Check is not installed'; exit 77")
  set_tests_properties(unit PROPERTIES SKIP_RETURN_CODE 77)
  return()
endif()

# A suite sees the headers of each layer that the library is made of.
evc_glob(sources support/*.c)
add_library(test-support OBJECT ${sources})
target_include_directories(test-support PUBLIC support)
target_link_libraries(test-support PUBLIC ${evc_layers} evc-internal PkgConfig::CHECK)

evc_glob(suites unit/*.c live/*.c)
foreach(suite ${suites})
  string(REGEX REPLACE ".*/([^/]+)/([^/]+)\\.c$" "\\1-\\2" name ${suite})
  add_executable(${name} ${suite})
  target_link_libraries(${name} PRIVATE test-support)
  evc_test(${suite} ${name})
endforeach()

target_sources(unit-comparison PRIVATE ${PROJECT_SOURCE_DIR}/src/tools/evc/compare/statistics.c)
target_include_directories(unit-comparison PRIVATE ${PROJECT_SOURCE_DIR}/src/tools/evc/compare)
target_link_libraries(unit-comparison PRIVATE m)

add_custom_command(OUTPUT readme.inc DEPENDS ${PROJECT_SOURCE_DIR}/README.md VERBATIM
  COMMAND sed -n -e "/^```c$/,/^```$/!d" -e "/^```/d" -e "w readme.inc" ${PROJECT_SOURCE_DIR}/README.md)
target_sources(unit-readme PRIVATE readme.inc)
target_include_directories(unit-readme PRIVATE ${CMAKE_CURRENT_BINARY_DIR})

# cgo compiles the Go module's C. This is for compile_commands.json.
add_library(evc-go OBJECT EXCLUDE_FROM_ALL ${PROJECT_SOURCE_DIR}/bindings/go/child.c)
target_link_libraries(evc-go PRIVATE evc-static)
