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
target_include_directories(evc-parse PRIVATE ${evc_generated})

file(GLOB templates CONFIGURE_DEPENDS src/codegen/templates/*)
set_source_files_properties(src/codegen/emit.c PROPERTIES OBJECT_DEPENDS "${templates}"
  COMPILE_DEFINITIONS TEMPLATES="${PROJECT_SOURCE_DIR}/src/codegen/templates")

set(thesaurus ${PROJECT_SOURCE_DIR}/src/inspect/list/thesaurus.txt)
set_source_files_properties(src/inspect/list/thesaurus.c PROPERTIES OBJECT_DEPENDS ${thesaurus}
  COMPILE_DEFINITIONS THESAURUS="${thesaurus}")

# These libraries are loaded when first needed, so a build takes only their headers. Those are the
# same for every architecture, and a cross build may use the host's.
function(evc_needs_header layer name header package)
  find_path(EVC_${name}_HEADERS ${header} PATHS /usr/include CMAKE_FIND_ROOT_PATH_BOTH)
  if(NOT EVC_${name}_HEADERS)
    message(FATAL_ERROR "<${header}> is missing: install ${package}")
  endif()
  target_compile_options(evc-${layer} PRIVATE -idirafter${EVC_${name}_HEADERS})
endfunction()
evc_needs_header(target elf gelf.h libelf-dev)
evc_needs_header(target dw elfutils/libdw.h libdw-dev)
evc_needs_header(target traceevent traceevent/event-parse.h libtraceevent-dev)
evc_needs_header(perfdata zstd zstd.h libzstd-dev)

# The build makes the packer with a command of its own. This is for compile_commands.json.
add_library(evc-pack OBJECT EXCLUDE_FROM_ALL src/tools/pack/main.c)
target_link_libraries(evc-pack PRIVATE evc-target)
