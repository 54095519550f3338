# The event tables, metrics and built-in machines that EVC_TABLES chooses.

set(EVC_TABLES all CACHE STRING "Tables to build in: all, core, none, or a list of ARCH and ARCH-core")
string(REGEX MATCHALL "[^,; ]+" tables "${EVC_TABLES}")
list(SORT tables)
list(REMOVE_DUPLICATES tables)

file(GLOB architectures RELATIVE ${PROJECT_SOURCE_DIR}/arch arch/*/cpus.txt)
list(TRANSFORM architectures REPLACE "/.*" "")
list(TRANSFORM architectures APPEND -core OUTPUT_VARIABLE choices)
list(PREPEND choices all core none ${architectures})
# scripts/dist packs the tables for each.
file(WRITE ${evc_generated}/choices "${choices}\n")
foreach(choice IN LISTS tables)
  if(NOT choice IN_LIST choices)
    list(JOIN choices ", " choices)
    message(FATAL_ERROR "EVC_TABLES has '${choice}', which is none of ${choices}")
  endif()
endforeach()
if(NOT tables)
  message(FATAL_ERROR "EVC_TABLES is empty: write all, or none")
endif()
if("all" IN_LIST tables)
  set(tables all)
endif()
list(JOIN tables , tables)
if(NOT tables STREQUAL "all")
  set_source_files_properties(src/base/job.c PROPERTIES COMPILE_DEFINITIONS CHOSEN_TABLES="${tables}")
endif()

set(embeds "")
set(rows "")
set(embedded "")
foreach(arch ${architectures})
  set(cpus ${PROJECT_SOURCE_DIR}/arch/${arch}/cpus.txt)
  string(APPEND embeds "EMBED(${arch}_cpus, \"${cpus}\");\n")
  set(machines "")
  if(tables MATCHES "(^|,)(all|core|${arch}|${arch}-core)(,|$)")
    file(GLOB machines CONFIGURE_DEPENDS arch/${arch}/targets/*.txt)
  endif()
  foreach(machine ${machines})
    get_filename_component(name ${machine} NAME_WE)
    string(MAKE_C_IDENTIFIER machine_${name} symbol)
    string(APPEND embeds "EMBED(${symbol}, \"${machine}\");\n")
    list(APPEND rows "\t{ \"${name}\", ${symbol} },\n")
  endforeach()
  list(APPEND embedded ${cpus} ${machines})
endforeach()
list(SORT rows)
list(JOIN rows "" rows)
file(CONFIGURE OUTPUT ${evc_generated}/machines.c CONTENT [[
/* Generated from the snapshots and lists of CPUs under arch/. */
#include "arch.h"
#include "embed.h"

@embeds@
const char builtin_tables[] = "@tables@";

const struct machine builtin_machines[] = {
@rows@	{ 0 },
};
]] @ONLY)
set_source_files_properties(${evc_generated}/machines.c PROPERTIES OBJECT_DEPENDS "${embedded}")

set(is_packed FALSE)
if(evc_pregenerated AND EXISTS ${evc_pregenerated}/events.${tables}.packed)
  set(is_packed TRUE)
endif()

# The packer runs during the build, so it is compiled for this machine even when evc is not.
if(NOT is_packed)
  if(CMAKE_CROSSCOMPILING)
    find_program(EVC_HOST_CC NAMES cc gcc clang NO_CMAKE_FIND_ROOT_PATH)
  else()
    set(EVC_HOST_CC ${CMAKE_C_COMPILER})
  endif()
  if(NOT EVC_HOST_CC)
    message(FATAL_ERROR "Packing the tables '${tables}' needs a compiler for this machine: set "
      "EVC_HOST_CC. A source archive needs none if EVC_TABLES is one word.")
  endif()
  add_custom_command(OUTPUT ${evc_generated}/pack
    COMMAND ${EVC_HOST_CC} -D_GNU_SOURCE -DEVC_VERSION="" -Isrc/include -Isrc/base
      -Isrc/target/catalog ${packer_sources} -o ${evc_generated}/pack
    DEPENDS ${packer_sources} ${packer_headers} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR} VERBATIM)
  add_custom_target(evc-packer DEPENDS ${evc_generated}/pack)
endif()

# Packs the catalogs in arch/*/FOLDER into `builtin_FOLDER`.
function(evc_embed_catalogs folder)
  if(is_packed)
    set(packed ${evc_pregenerated}/${folder}.${tables}.packed)
  else()
    set(packed ${evc_generated}/${folder}.packed)
    file(GLOB catalogs CONFIGURE_DEPENDS arch/*/${folder}/*.catalog)
    add_custom_command(OUTPUT ${packed} COMMAND ${evc_generated}/pack ${packed} ${tables} ${catalogs}
      DEPENDS ${evc_generated}/pack ${catalogs} COMMENT "Packing arch/*/${folder}" VERBATIM)
  endif()
  file(CONFIGURE OUTPUT ${evc_generated}/${folder}.c
    CONTENT "#include \"embed.h\"\n\nEMBED(builtin_${folder}, \"${packed}\");\n")
  set_source_files_properties(${evc_generated}/${folder}.c PROPERTIES OBJECT_DEPENDS ${packed})
endfunction()

evc_embed_catalogs(events)
evc_embed_catalogs(metrics)
