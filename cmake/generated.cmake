# The sources that the build writes: scanners, parsers and packed tables.

set(evc_generated ${PROJECT_BINARY_DIR}/generated)
file(MAKE_DIRECTORY ${evc_generated})

file(GLOB grammars CONFIGURE_DEPENDS grammar/*.y)
file(GLOB packer_sources CONFIGURE_DEPENDS
  src/tools/pack/*.c src/target/catalog/*.c src/base/*.c)
list(FILTER packer_sources EXCLUDE REGEX "/library\\.c$")
file(GLOB packer_headers CONFIGURE_DEPENDS src/target/catalog/*.h src/base/*.h)

# A source archive has them in generated/, with a hash of what scripts/dist made them from.
file(GLOB inputs grammar/* arch/*/*/*.catalog src/tools/pack/* src/target/catalog/* src/base/map.*)
set(inputs_hash "")
foreach(input ${inputs})
  file(SHA1 ${input} hash)
  string(SHA1 inputs_hash ${inputs_hash}${hash})
endforeach()
file(WRITE ${evc_generated}/inputs.sha1 "${inputs_hash}\n")

set(evc_pregenerated "")
if(EXISTS ${PROJECT_SOURCE_DIR}/generated/inputs.sha1)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${inputs})
  file(STRINGS generated/inputs.sha1 hash)
  if(hash STREQUAL inputs_hash)
    set(evc_pregenerated ${PROJECT_SOURCE_DIR}/generated)
  else()
    message(STATUS "A grammar or a table has changed, so generated/ is not used")
  endif()
endif()

if(evc_pregenerated)
  set(evc_grammar_headers ${evc_pregenerated})
  file(GLOB evc_grammar_sources generated/*.tab.c generated/*.lex.c)
else()
  find_package(FLEX 2.6 REQUIRED)
  find_package(BISON 3.6 REQUIRED)
  set(bison_flags "-Wall")
  if(EVC_WERROR)
    string(APPEND bison_flags " -Werror")
  endif()

  set(evc_grammar_headers ${evc_generated})
  set(evc_grammar_sources "")
  foreach(grammar ${grammars})
    get_filename_component(name ${grammar} NAME_WE)
    bison_target(${name}_parser grammar/${name}.y ${evc_generated}/${name}.tab.c
      DEFINES_FILE ${evc_generated}/${name}.tab.h COMPILE_FLAGS ${bison_flags})
    flex_target(${name}_scanner grammar/${name}.l ${evc_generated}/${name}.lex.c)
    add_flex_bison_dependency(${name}_scanner ${name}_parser)
    list(APPEND evc_grammar_sources ${BISON_${name}_parser_OUTPUTS} ${FLEX_${name}_scanner_OUTPUTS})
  endforeach()
endif()
set_source_files_properties(${evc_grammar_sources} PROPERTIES COMPILE_OPTIONS -w)

include(cmake/tables.cmake)
