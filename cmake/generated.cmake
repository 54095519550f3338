# The sources that the build writes: scanners, parsers and embedded data.

find_package(FLEX 2.6 REQUIRED)
find_package(BISON 3.6 REQUIRED)

set(evc_generated ${PROJECT_BINARY_DIR}/generated)
file(MAKE_DIRECTORY ${evc_generated})

set(bison_flags "-Wall")
if(EVC_WERROR)
  string(APPEND bison_flags " -Werror")
endif()

set(evc_grammar_sources "")
file(GLOB grammars CONFIGURE_DEPENDS grammar/*.y)
foreach(grammar ${grammars})
  get_filename_component(name ${grammar} NAME_WE)
  bison_target(${name}_parser grammar/${name}.y ${evc_generated}/${name}.tab.c
    DEFINES_FILE ${evc_generated}/${name}.tab.h COMPILE_FLAGS ${bison_flags})
  flex_target(${name}_scanner grammar/${name}.l ${evc_generated}/${name}.lex.c)
  add_flex_bison_dependency(${name}_scanner ${name}_parser)
  list(APPEND evc_grammar_sources ${BISON_${name}_parser_OUTPUTS} ${FLEX_${name}_scanner_OUTPUTS})
endforeach()
set_source_files_properties(${evc_grammar_sources} PROPERTIES COMPILE_OPTIONS -w)

file(GLOB machines CONFIGURE_DEPENDS arch/*/targets/*.txt)
set(embeds "")
set(rows "")
foreach(machine ${machines})
  get_filename_component(name ${machine} NAME_WE)
  string(MAKE_C_IDENTIFIER machine_${name} symbol)
  string(APPEND embeds "EMBED(${symbol}, \"${machine}\");\n")
  list(APPEND rows "\t{ \"${name}\", ${symbol} },\n")
endforeach()
file(GLOB cpu_lists CONFIGURE_DEPENDS arch/*/cpus.txt)
foreach(cpu_list ${cpu_lists})
  string(REGEX REPLACE ".*/([^/]+)/cpus.txt" "\\1" name ${cpu_list})
  string(APPEND embeds "EMBED(${name}_cpus, \"${cpu_list}\");\n")
endforeach()
list(SORT rows)
list(JOIN rows "" rows)
file(CONFIGURE OUTPUT ${evc_generated}/machines.c CONTENT [[
/* Generated from the snapshots and lists of CPUs under arch/. */
#include "arch.h"
#include "embed.h"

@embeds@
const struct machine builtin_machines[] = {
@rows@	{ 0 },
};
]] @ONLY)
set_source_files_properties(${evc_generated}/machines.c PROPERTIES
  OBJECT_DEPENDS "${machines};${cpu_lists}")

# The packer runs during the build, so it is compiled for this machine even when evc is not.
if(CMAKE_CROSSCOMPILING)
  find_program(EVC_HOST_CC NAMES cc gcc clang REQUIRED NO_CMAKE_FIND_ROOT_PATH)
else()
  set(EVC_HOST_CC ${CMAKE_C_COMPILER})
endif()
file(GLOB packer_sources CONFIGURE_DEPENDS
  src/tools/pack/*.c src/target/catalog/*.c src/base/*.c)
file(GLOB packer_headers CONFIGURE_DEPENDS src/target/catalog/*.h src/base/*.h)
add_custom_command(OUTPUT ${evc_generated}/pack
  COMMAND ${EVC_HOST_CC} -D_GNU_SOURCE -DEVC_VERSION="" -Isrc/include -Isrc/base
    -Isrc/target/catalog ${packer_sources} -o ${evc_generated}/pack
  DEPENDS ${packer_sources} ${packer_headers} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR} VERBATIM)

# Packs the catalogs in arch/*/FOLDER into `builtin_FOLDER`.
function(evc_embed_catalogs folder)
  set(packed ${evc_generated}/${folder}.packed)
  file(GLOB catalogs CONFIGURE_DEPENDS arch/*/${folder}/*.catalog)
  add_custom_command(OUTPUT ${packed} COMMAND ${evc_generated}/pack ${packed} ${catalogs}
    DEPENDS ${evc_generated}/pack ${catalogs} COMMENT "Packing arch/*/${folder}" VERBATIM)
  file(CONFIGURE OUTPUT ${evc_generated}/${folder}.c
    CONTENT "#include \"embed.h\"\n\nEMBED(builtin_${folder}, \"${packed}\");\n")
  set_source_files_properties(${evc_generated}/${folder}.c PROPERTIES OBJECT_DEPENDS ${packed})
endfunction()

evc_embed_catalogs(events)
evc_embed_catalogs(metrics)
