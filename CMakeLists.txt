cmake_minimum_required(VERSION 3.20)

file(STRINGS src/include/evc/base.h version REGEX "^#define EVC_VERSION_")
string(REGEX MATCHALL "[0-9]+" version "${version}")
list(JOIN version . version)
project(evc VERSION ${version} DESCRIPTION "A compiler for Linux perf event strings" LANGUAGES C)

string(COMPARE EQUAL "${CMAKE_SOURCE_DIR}" "${PROJECT_SOURCE_DIR}" EVC_TOP_LEVEL)
option(EVC_WERROR "Treat compiler and bison warnings as errors" OFF)
option(EVC_TESTS "Build the tests and the examples" ${EVC_TOP_LEVEL})
option(EVC_COMMANDS "Build evc and evc-import beside the library" ON)
option(EVC_INSTALL "Build both libraries and any commands, and install them" ${EVC_TOP_LEVEL})

if(EVC_TOP_LEVEL)
  if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE RelWithDebInfo CACHE STRING "Build type" FORCE)
  endif()
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
  # gcc takes each argument of a function that calls setjmp for one that longjmp could clobber.
  add_compile_options(-Wall -Wextra -Wshadow -Wmissing-prototypes -Wwrite-strings -Wvla
    $<$<C_COMPILER_ID:GNU>:-Wno-clobbered> $<$<BOOL:${EVC_WERROR}>:-Werror>)
else()
  # A parent's warnings and headers are for its own code, and it builds only what it links.
  add_compile_options(-w)
  set_directory_properties(PROPERTIES INCLUDE_DIRECTORIES "")
  if(NOT EVC_INSTALL AND NOT EVC_TESTS)
    set_directory_properties(PROPERTIES EXCLUDE_FROM_ALL ON)
  endif()
endif()

set(CMAKE_C_STANDARD 11)
set(CMAKE_C_EXTENSIONS ON)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_UNITY_BUILD OFF)
add_compile_options(-ffile-prefix-map=${PROJECT_SOURCE_DIR}=. -ffile-prefix-map=${PROJECT_BINARY_DIR}=.)
# With no errno to set, sqrt() is an instruction, and no start-up pays for loading libm.
add_compile_options(-fno-math-errno)
add_compile_definitions(_GNU_SOURCE _FILE_OFFSET_BITS=64)

include(cmake/generated.cmake)
include(cmake/library.cmake)
include(cmake/optional.cmake)
include(cmake/link.cmake)
include(cmake/packed_format.cmake)
if(EVC_COMMANDS)
  include(cmake/commands.cmake)
endif()

if(EVC_INSTALL)
  include(cmake/install.cmake)
endif()
if(NOT EVC_TOP_LEVEL)
  include(cmake/export.cmake)
endif()
if(EVC_INSTALL AND EVC_COMMANDS AND EVC_TOP_LEVEL)
  include(cmake/package.cmake)
endif()

# The tests run the command.
if(EVC_TESTS AND EVC_COMMANDS AND EXISTS ${PROJECT_SOURCE_DIR}/tests/CMakeLists.txt)
  enable_testing()
  add_subdirectory(tests)
endif()
