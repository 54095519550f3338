# A project that uses evc: from REPOSITORY if that is given, and otherwise as it is installed.
cmake_minimum_required(VERSION 3.20)
project(client C)

if(REPOSITORY)
  # Settings and names of a parent's that evc must live with.
  set(CMAKE_C_STANDARD 99)
  set(CMAKE_C_EXTENSIONS OFF)
  add_compile_options(-Wall -Wconversion -pedantic -Werror)
  file(WRITE ${PROJECT_BINARY_DIR}/include/text.h "#error evc took a header of its parent\n")
  include_directories(${PROJECT_BINARY_DIR}/include)
  enable_testing()
  foreach(name evc bench sample workload lint docs)
    add_custom_target(${name})
  endforeach()

  include(FetchContent)
  FetchContent_Declare(evc GIT_REPOSITORY ${REPOSITORY} GIT_TAG main)
  FetchContent_MakeAvailable(evc)

  # A library of the parent's, whose clients must link evc too.
  add_library(wrapper STATIC client.c)
  target_link_libraries(wrapper PUBLIC evc::evc)
  install(TARGETS wrapper EXPORT client DESTINATION lib COMPONENT wrapper EXCLUDE_FROM_ALL)
  install(EXPORT client DESTINATION lib COMPONENT wrapper EXCLUDE_FROM_ALL)
  export(EXPORT client FILE client-targets.cmake)
else()
  find_package(evc ${VERSION} REQUIRED)
endif()

add_executable(default client.c)
target_link_libraries(default PRIVATE evc::evc)
add_executable(static client.c)
target_link_libraries(static PRIVATE evc::static)
install(TARGETS static)
