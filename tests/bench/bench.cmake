find_library(EVC_LIBPFM pfm)
if(NOT EVC_LIBPFM)
  message(STATUS "libpfm4 is not installed, so the benchmark is left out")
  return()
endif()

add_executable(first-attr bench/programs/first-attr.c bench/measure.c)
target_include_directories(first-attr PRIVATE ${PROJECT_SOURCE_DIR}/src/include)
target_compile_definitions(first-attr PRIVATE LIBEVC="$<TARGET_FILE:evc-shared>" LIBPFM="${EVC_LIBPFM}")
target_link_libraries(first-attr PRIVATE ${CMAKE_DL_LIBS})

add_executable(scale bench/programs/scale.c bench/measure.c)
target_link_libraries(scale PRIVATE evc-runtime evc-internal)
target_link_options(scale PRIVATE LINKER:--wrap=kernel_open,--wrap=kernel_enable,--wrap=kernel_read)

evc_glob(sources bench/*.c)
add_executable(bench ${sources})
target_compile_definitions(bench PRIVATE
  EVC="$<TARGET_FILE:evc-cli>" PROGRAMS="${CMAKE_CURRENT_BINARY_DIR}")
target_link_libraries(bench PRIVATE evc-shared ${EVC_LIBPFM})
# A row leaves out the columns that do not apply to it.
target_compile_options(bench PRIVATE -Wno-missing-field-initializers)
add_dependencies(bench evc-cli first-attr scale ${programs})
