# `cpack` makes the Debian packages evc, libevc0 and libevc-dev. Each is a component, which
# `cmake --install` leaves out.

option(EVC_HARDEN "Build with Debian's flags, as for a package" OFF)
if(EVC_HARDEN)
  foreach(kind CPPFLAGS CFLAGS LDFLAGS)
    execute_process(COMMAND env DEB_BUILD_MAINT_OPTIONS=hardening=+all dpkg-buildflags --get ${kind}
      OUTPUT_VARIABLE debian_${kind} OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY
      WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  endforeach()
  string(APPEND CMAKE_C_FLAGS " ${debian_CPPFLAGS} ${debian_CFLAGS}")
  string(APPEND CMAKE_EXE_LINKER_FLAGS " ${debian_LDFLAGS}")
  string(APPEND CMAKE_SHARED_LINKER_FLAGS " ${debian_LDFLAGS}")
endif()

set(CPACK_GENERATOR DEB)
set(CPACK_SOURCE_GENERATOR TGZ)
set(CPACK_SOURCE_IGNORE_FILES "/\\.git(/|$)" "^${PROJECT_SOURCE_DIR}/build(-[^/]*)?/")
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_STRIP_FILES ON)
set(CPACK_PRE_BUILD_SCRIPTS ${PROJECT_SOURCE_DIR}/cmake/debian/finish.cmake)
set(CPACK_EVC_STRIP ${CMAKE_STRIP})
if(NOT CPACK_PACKAGE_CONTACT)
  set(CPACK_PACKAGE_CONTACT "The evc authors <nobody@evc.invalid>")
endif()
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "")

set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_COMPRESSION_TYPE xz)
set(CPACK_DEBIAN_PACKAGE_SOURCE evc)
set(CPACK_DEBIAN_COMMANDS_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)

set(debian ${evc_generated}/debian)
configure_file(cmake/debian/changelog.in ${debian}/changelog @ONLY)

# evc_package(COMPONENT NAME FIELD VALUE...), with CPack's names for the fields.
macro(evc_package component name)
  set(fields DEPENDS RECOMMENDS SUGGESTS BREAKS REPLACES CONTROL_EXTRA)
  cmake_parse_arguments(arg "" "SECTION;MULTI_ARCH;SUMMARY;CONTENTS" "${fields}" ${ARGN})
  list(APPEND CPACK_COMPONENTS_ALL ${component})
  string(TOUPPER CPACK_DEBIAN_${component} prefix)
  set(${prefix}_PACKAGE_NAME ${name})
  foreach(field ${fields})
    if(arg_${field})
      set(${prefix}_PACKAGE_${field} ${arg_${field}})
    endif()
  endforeach()
  # Before 3.31, CPack has no variable for Multi-Arch.
  set(${prefix}_PACKAGE_SECTION "${arg_SECTION}\nMulti-Arch: ${arg_MULTI_ARCH}")
  set(${prefix}_DESCRIPTION "${arg_SUMMARY}
evc compiles perf's event strings into what the kernel takes, for this machine
or for another, and counts and samples with them.

This package has ${arg_CONTENTS}.")
  install(FILES cmake/debian/copyright ${debian}/changelog DESTINATION share/doc/${name}
    COMPONENT ${component} EXCLUDE_FROM_ALL)
endmacro()

set(runtime libevc${PROJECT_VERSION_MAJOR})
set(same_runtime "${runtime} (= ${PROJECT_VERSION})")
# These are loaded with dlopen(), where dpkg-shlibdeps does not see them.
set(loaded "libdw1, libelf1, libstdc++6, libtraceevent1, libzstd1")
# This had the library too. Programs that were built with it depend on evc, so evc keeps libevc0.
set(unsplit "evc (<< 0.2.0)")

file(CONFIGURE OUTPUT ${debian}/triggers CONTENT "activate-noawait ldconfig\n")
file(CONFIGURE OUTPUT ${debian}/shlibs
  CONTENT "libevc ${PROJECT_VERSION_MAJOR} ${runtime} (>= ${PROJECT_VERSION})\n")

evc_package(runtime ${runtime} SECTION libs MULTI_ARCH same
  SUMMARY "compiler for Linux perf event strings (shared library)"
  CONTENTS "the shared library"
  RECOMMENDS ${loaded} BREAKS ${unsplit} REPLACES ${unsplit}
  CONTROL_EXTRA ${debian}/shlibs ${debian}/triggers)
evc_package(development libevc-dev SECTION libdevel MULTI_ARCH same
  SUMMARY "compiler for Linux perf event strings (development files)"
  CONTENTS "the headers and the static library. The manual is in evc"
  DEPENDS "${same_runtime}, libc6-dev | libc-dev" SUGGESTS evc BREAKS ${unsplit} REPLACES ${unsplit})
evc_install_library(evc-multiarch lib/${CMAKE_LIBRARY_ARCHITECTURE}
  RUNTIME COMPONENT runtime EXCLUDE_FROM_ALL DEVELOPMENT COMPONENT development EXCLUDE_FROM_ALL)

evc_package(commands evc SECTION devel MULTI_ARCH foreign
  SUMMARY "count, sample and explain Linux perf events"
  CONTENTS "the commands, the manual and the examples"
  DEPENDS ${same_runtime} RECOMMENDS "libjansson4, ${loaded}" SUGGESTS libevc-dev)
# Debian's zsh looks in site-functions only under /usr/local.
evc_install_commands(vendor-completions COMPONENT commands EXCLUDE_FROM_ALL)
evc_install_pages(share/doc/evc COMPONENT commands EXCLUDE_FROM_ALL)

include(CPack)
