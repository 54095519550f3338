# The shared and the static library. Both are one object, in which only the API's names are global:
# a program that links statically may have a function called compile() of its own.

set(evc_dependencies Threads::Threads ${CMAKE_DL_LIBS} -Wl,--push-state,--as-needed,-lm,--pop-state)
set(evc_whole ${evc_generated}/libevc.o)
string(REGEX REPLACE "\\$<TARGET_OBJECTS:([^>]+)>" "\\1" evc_layers "${evc_objects}")

# objcopy cannot hide a name in the compiler's intermediate code, which distributions' flags ask for.
set_property(TARGET ${evc_layers} PROPERTY INTERPROCEDURAL_OPTIMIZATION OFF)
set_property(TARGET ${evc_layers} APPEND PROPERTY COMPILE_OPTIONS -fno-lto)

separate_arguments(machine_flags NATIVE_COMMAND "${CMAKE_C_FLAGS}")
list(FILTER machine_flags INCLUDE REGEX "^(-m|--target=)")

add_custom_command(OUTPUT ${evc_whole}
  COMMAND ${CMAKE_C_COMPILER} ${machine_flags} -r -nostdlib ${evc_objects} -o ${evc_whole}.all
  COMMAND ${CMAKE_OBJCOPY} --wildcard --keep-global-symbol=evc_* --keep-global-symbol=__*
    ${evc_whole}.all ${evc_whole}
  DEPENDS ${evc_layers} ${evc_objects} COMMENT "Linking libevc.o" COMMAND_EXPAND_LISTS VERBATIM)
add_custom_target(evc-whole DEPENDS ${evc_whole})

add_library(evc-shared SHARED ${evc_whole})
set_target_properties(evc-shared PROPERTIES OUTPUT_NAME evc EXPORT_NAME evc
  VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}
  LINK_DEPENDS ${PROJECT_SOURCE_DIR}/src/libevc.map)
target_link_options(evc-shared PRIVATE
  "LINKER:--version-script=${PROJECT_SOURCE_DIR}/src/libevc.map" LINKER:-Bsymbolic-functions)

add_library(evc-static STATIC ${evc_whole})
set_target_properties(evc-static PROPERTIES OUTPUT_NAME evc EXPORT_NAME static)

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
add_dependencies(evc-shared evc-whole)
add_dependencies(evc-static evc-whole)
