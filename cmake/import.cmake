# evc-import is a program of its own, so that evc and libevc need no JSON library.

find_package(PkgConfig QUIET)
if(PKG_CONFIG_FOUND)
  pkg_check_modules(EVC_JANSSON QUIET IMPORTED_TARGET jansson>=2.11)
endif()
if(NOT EVC_JANSSON_FOUND)
  message(STATUS "jansson is not installed, so evc-import is left out")
  return()
endif()

file(GLOB import_sources CONFIGURE_DEPENDS src/tools/import/*.c)
add_executable(evc-import ${import_sources})
target_compile_definitions(evc-import PRIVATE EVC_VERSION="${PROJECT_VERSION}")
target_link_libraries(evc-import PRIVATE PkgConfig::EVC_JANSSON)

pkg_check_modules(EVC_LIBARCHIVE QUIET IMPORTED_TARGET libarchive>=3.4)
if(EVC_LIBARCHIVE_FOUND)
  set_source_files_properties(src/tools/import/archive.c PROPERTIES
    COMPILE_DEFINITIONS HAVE_LIBARCHIVE)
  target_link_libraries(evc-import PRIVATE PkgConfig::EVC_LIBARCHIVE)
else()
  message(STATUS "libarchive is not installed, so evc-import reads no archives")
endif()
