# The libraries that evc can do without. Each has an option, and one file that uses it.

find_package(PkgConfig QUIET)

# The flags that link NAME, even into a static program. `module` is its name in pkg-config.
function(evc_link_flags variable name module)
  if(PKG_CONFIG_FOUND)
    pkg_check_modules(EVC_LINKED_${name} QUIET ${module})
  endif()
  set(flags ${EVC_LINKED_${name}_STATIC_LDFLAGS})
  list(TRANSFORM CMAKE_C_IMPLICIT_LINK_DIRECTORIES PREPEND -L OUTPUT_VARIABLE implicit)
  list(REMOVE_ITEM flags ${implicit})
  if(NOT flags)
    set(flags -l${name} ${ARGN})
  endif()
  set(${variable} ${flags} PARENT_SCOPE)
endfunction()

# Makes the option EVC_<choice>, and appends what it links to the list `links`. NEEDS has the flags
# of the library's own dependencies, for a machine without pkg-config.
function(evc_optional choice)
  cmake_parse_arguments(arg "" "LIBRARY;MODULE;HEADER;PACKAGE;SOURCE;LINKS" NEEDS ${ARGN})
  set(EVC_${choice} AUTO CACHE STRING "How to use lib${arg_LIBRARY}: AUTO, DLOPEN, LINK or OFF")
  set_property(CACHE EVC_${choice} PROPERTY STRINGS AUTO DLOPEN LINK OFF)
  string(TOUPPER "${EVC_${choice}}" way)
  if(NOT way MATCHES "^(AUTO|DLOPEN|LINK|OFF)$")
    message(FATAL_ERROR "EVC_${choice} is '${EVC_${choice}}', not AUTO, DLOPEN, LINK or OFF")
  endif()

  # Headers are the same for every architecture, so a cross build may use the host's.
  set(headers EVC_${arg_LIBRARY}_HEADERS)
  if(arg_HEADER AND NOT way STREQUAL "OFF")
    find_path(${headers} ${arg_HEADER} PATHS /usr/include CMAKE_FIND_ROOT_PATH_BOTH)
    if(${headers})
      set_property(SOURCE ${arg_SOURCE} APPEND PROPERTY COMPILE_OPTIONS -idirafter${${headers}})
    elseif(way STREQUAL "AUTO")
      message(STATUS "${arg_PACKAGE} is not installed, so lib${arg_LIBRARY} is left out")
      set(way OFF)
    else()
      message(FATAL_ERROR "<${arg_HEADER}> is missing: install ${arg_PACKAGE}, or set EVC_${choice}=OFF")
    endif()
  endif()

  if(way STREQUAL "OFF")
    set_property(SOURCE ${arg_SOURCE} APPEND PROPERTY COMPILE_DEFINITIONS LIBRARY_LEFT_OUT)
  elseif(way STREQUAL "LINK")
    set_property(SOURCE ${arg_SOURCE} APPEND PROPERTY COMPILE_DEFINITIONS LIBRARY_LINKED)
    evc_link_flags(flags ${arg_LIBRARY} ${arg_MODULE} ${arg_NEEDS})
    set(${arg_LINKS} ${${arg_LINKS}} ${flags} PARENT_SCOPE)
  endif()
endfunction()

set(evc_linked "")
evc_optional(DW LIBRARY dw MODULE libdw HEADER elfutils/libdw.h PACKAGE libdw-dev
  SOURCE src/target/elf/libdw.c LINKS evc_linked NEEDS -lelf -lz)
evc_optional(ELF LIBRARY elf MODULE libelf HEADER gelf.h PACKAGE libelf-dev
  SOURCE src/target/elf/libelf.c LINKS evc_linked NEEDS -lz)
evc_optional(TRACEEVENT LIBRARY traceevent MODULE libtraceevent HEADER traceevent/event-parse.h
  PACKAGE libtraceevent-dev SOURCE src/target/trace_fields.c LINKS evc_linked)
evc_optional(ZSTD LIBRARY zstd MODULE libzstd HEADER zstd.h PACKAGE libzstd-dev
  SOURCE src/perfdata/zstd.c LINKS evc_linked)
evc_optional(STDCXX LIBRARY stdc++ MODULE libstdc++ SOURCE src/target/elf/demangle.c LINKS evc_linked)
