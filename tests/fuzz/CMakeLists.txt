# Only scripts/fuzz builds these. Any other build has their compile commands, for the linter.
evc_glob(sources support/*.c)
add_library(fuzz-support OBJECT EXCLUDE_FROM_ALL ${sources})
target_link_libraries(fuzz-support PUBLIC evc-internal)

add_custom_target(fuzzers DEPENDS recording spe-recording)
evc_glob(sources *.c)
foreach(source ${sources})
  get_filename_component(name ${source} NAME_WE)
  add_executable(fuzz-${name} EXCLUDE_FROM_ALL ${source})
  target_link_libraries(fuzz-${name} PRIVATE fuzz-support)
  target_link_options(fuzz-${name} PRIVATE -fsanitize=fuzzer)
  add_dependencies(fuzzers fuzz-${name})
endforeach()

# No public function takes bare packets, a mangled name, or candidates for a suggestion.
target_include_directories(fuzz-spe PRIVATE
  ${PROJECT_SOURCE_DIR}/src/abi ${PROJECT_SOURCE_DIR}/src/base ${PROJECT_SOURCE_DIR}/arch)
target_include_directories(fuzz-recordings PRIVATE
  ${PROJECT_SOURCE_DIR}/src/base ${PROJECT_SOURCE_DIR}/src/target/elf)
target_include_directories(fuzz-support PRIVATE ${PROJECT_SOURCE_DIR}/src/base)
