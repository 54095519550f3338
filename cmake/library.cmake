# libevc, in layers. A layer sees the headers of those that it names and of theirs, and no others.
# tests/install/layers.sh holds these lines against the objects' symbols and docs/architecture.md.

find_package(Threads REQUIRED)

set(evc_objects "")
function(evc_layer name)
  cmake_parse_arguments(arg "" "DIR" "USES;SOURCES" ${ARGN})
  if(NOT arg_DIR)
    set(arg_DIR src/${name})
  endif()
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${arg_DIR}/*.c)
  add_library(evc-${name} OBJECT ${sources} ${arg_SOURCES})
  list(TRANSFORM sources REPLACE "/[^/]+$" "" OUTPUT_VARIABLE folders)
  list(REMOVE_DUPLICATES folders)
  target_include_directories(evc-${name} PUBLIC ${folders})
  list(TRANSFORM arg_USES PREPEND evc-)
  target_link_libraries(evc-${name} PUBLIC ${arg_USES})
  set(evc_objects ${evc_objects} $<TARGET_OBJECTS:evc-${name}> PARENT_SCOPE)
endfunction()

evc_layer(base)
evc_layer(abi USES base)
evc_layer(parse USES abi SOURCES ${evc_grammar_sources})
evc_layer(arch USES abi DIR arch
  SOURCES ${evc_generated}/machines.c ${evc_generated}/events.c ${evc_generated}/metrics.c)
evc_layer(target USES abi arch)
evc_layer(plan USES parse)
evc_layer(compile USES target plan)
evc_layer(runtime USES compile)
evc_layer(inspect USES runtime)
evc_layer(codegen USES target plan)
evc_layer(perfdata USES runtime)

target_include_directories(evc-base PUBLIC src/include)
target_compile_definitions(evc-base PRIVATE EVC_VERSION="${PROJECT_VERSION}")
# A row of a table leaves out the columns that do not apply to it.
target_compile_options(evc-arch PRIVATE -Wno-missing-field-initializers)
# What a meter runs is counted, and that would include a detour to libc.
file(GLOB meter_sources CONFIGURE_DEPENDS src/runtime/meter/*.c)
set_source_files_properties(${meter_sources} PROPERTIES COMPILE_OPTIONS -fno-plt)
target_include_directories(evc-parse PRIVATE ${evc_grammar_headers})

file(GLOB templates CONFIGURE_DEPENDS src/codegen/templates/*)
set_source_files_properties(src/codegen/emit.c PROPERTIES OBJECT_DEPENDS "${templates}"
  COMPILE_DEFINITIONS TEMPLATES="${PROJECT_SOURCE_DIR}/src/codegen/templates")

set(thesaurus ${PROJECT_SOURCE_DIR}/src/inspect/list/thesaurus.txt)
set_source_files_properties(src/inspect/list/thesaurus.c PROPERTIES OBJECT_DEPENDS ${thesaurus}
  COMPILE_DEFINITIONS THESAURUS="${thesaurus}")

# The build makes the packer with a command of its own. This is for compile_commands.json.
file(GLOB pack_sources CONFIGURE_DEPENDS src/tools/pack/*.c)
add_library(evc-pack OBJECT EXCLUDE_FROM_ALL ${pack_sources})
target_link_libraries(evc-pack PRIVATE evc-target)
