# A cached catalog is good only for a build that would pack its text into the same bytes. So its
# format is a hash of all that decides them, and nobody has a version to remember.

file(GLOB packing_inputs CONFIGURE_DEPENDS
  src/target/catalog/* src/base/map.c arch/*/events/*.catalog)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${packing_inputs})
set(packed_format ${PROJECT_VERSION}${tables})
foreach(input ${packing_inputs})
  file(SHA1 ${input} hash)
  string(SHA1 packed_format ${packed_format}${hash})
endforeach()
string(SUBSTRING ${packed_format} 0 16 packed_format)
set_source_files_properties(src/target/catalogs.c PROPERTIES
  COMPILE_DEFINITIONS PACKED_FORMAT=0x${packed_format}ULL)
