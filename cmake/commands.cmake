# The commands: evc, and evc-import.

# All of the command but main() is an archive, from which a test takes the parts that it calls.
file(GLOB cli_sources CONFIGURE_DEPENDS src/tools/evc/*.c src/tools/evc/*/*.c)
list(REMOVE_ITEM cli_sources ${PROJECT_SOURCE_DIR}/src/tools/evc/main.c)
add_library(evc-commands STATIC ${cli_sources})
target_include_directories(evc-commands PUBLIC src/tools/evc)
target_link_libraries(evc-commands PUBLIC evc-static PRIVATE ${CMAKE_DL_LIBS})
evc_optional(JANSSON LIBRARY jansson MODULE jansson HEADER jansson.h PACKAGE libjansson-dev
  SOURCE src/tools/evc/compare/parsed.c LINKS evc_commands_linked)
target_link_libraries(evc-commands PRIVATE ${evc_commands_linked})

add_executable(evc-cli src/tools/evc/main.c)
set_target_properties(evc-cli PROPERTIES OUTPUT_NAME evc)
# Binding a symbol after the fork would copy pages in both processes.
target_link_options(evc-cli PRIVATE LINKER:-z,now)
target_link_libraries(evc-cli PRIVATE evc-commands)

include(cmake/import.cmake)
