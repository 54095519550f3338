# The shared and the static library. In both, only the API's names can meet those of a program.

# What a client of the static library links too. evc.pc has the same.
set(evc_dependencies Threads::Threads ${evc_linked} ${CMAKE_DL_LIBS}
  -Wl,--push-state,--as-needed,-lm,--pop-state)
string(JOIN " " evc_private_libs ${evc_linked} -pthread -ldl -lm)
string(REGEX REPLACE "\\$<TARGET_OBJECTS:([^>]+)>" "\\1" evc_layers "${evc_objects}")

# objcopy cannot change a name in the compiler's intermediate code, which distributions' flags ask for.
set_property(TARGET ${evc_layers} PROPERTY INTERPROCEDURAL_OPTIMIZATION OFF)
set_property(TARGET ${evc_layers} APPEND PROPERTY COMPILE_OPTIONS -fno-lto)

add_library(evc-shared SHARED ${evc_objects})
set_target_properties(evc-shared PROPERTIES OUTPUT_NAME evc EXPORT_NAME evc
  VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}
  LINK_DEPENDS ${PROJECT_SOURCE_DIR}/src/libevc.map)
target_link_options(evc-shared PRIVATE
  "LINKER:--version-script=${PROJECT_SOURCE_DIR}/src/libevc.map" LINKER:-Bsymbolic-functions)

# It has a member for each source, so that a program takes only those that it uses.
add_library(evc-static STATIC ${evc_objects})
set_target_properties(evc-static PROPERTIES OUTPUT_NAME evc EXPORT_NAME static)
add_custom_command(TARGET evc-static POST_BUILD VERBATIM
  COMMAND ${CMAKE_COMMAND} -DARCHIVE=$<TARGET_FILE:evc-static> -DNM=${CMAKE_NM}
    -DOBJCOPY=${CMAKE_OBJCOPY} -P ${PROJECT_SOURCE_DIR}/cmake/static_names.cmake)

# The names of the installed package. A parent project chooses the kind, as for its own libraries.
add_library(evc::static ALIAS evc-static)
if(BUILD_SHARED_LIBS)
  add_library(evc::evc ALIAS evc-shared)
else()
  add_library(evc::evc ALIAS evc-static)
endif()

# For the tests, which call internal functions and replace some.
add_library(evc-internal STATIC EXCLUDE_FROM_ALL ${evc_objects})

foreach(library evc-shared evc-static evc-internal)
  set_target_properties(${library} PROPERTIES LINKER_LANGUAGE C)
  target_link_libraries(${library} PRIVATE ${evc_dependencies})
  target_include_directories(${library} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/src/include>)
endforeach()
