# What `cmake --install` puts where. No file names the prefix, so the tree may be moved.
# package.cmake calls these functions again, with Debian's folders and a component for each package.

include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

# The further arguments are for each install().
function(evc_install_commands zshdir)
  install(TARGETS evc-cli RUNTIME ${ARGN})
  install(FILES docs/man/evc.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1 ${ARGN})
  if(TARGET evc-import)
    install(TARGETS evc-import RUNTIME ${ARGN})
    install(FILES docs/man/evc-import.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1 ${ARGN})
  endif()
  install(FILES completions/evc.bash RENAME evc
    DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions ${ARGN})
  install(FILES completions/_evc DESTINATION ${CMAKE_INSTALL_DATADIR}/zsh/${zshdir} ${ARGN})
endfunction()

function(evc_install_pages docdir)
  install(CODE "include([[${PROJECT_SOURCE_DIR}/cmake/pages.cmake]])
    install_pages([[${PROJECT_SOURCE_DIR}]] [[${docdir}]])" ${ARGN})
endfunction()

function(evc_write_pkg_config path libdir)
  # A folder that was given as an absolute path stays one.
  set(pc_prefix ${CMAKE_INSTALL_PREFIX})
  if(NOT IS_ABSOLUTE ${libdir})
    file(RELATIVE_PATH up /${libdir}/pkgconfig /)
    string(REGEX REPLACE "/$" "" pc_prefix "\${pcfiledir}/${up}")
  endif()
  cmake_path(APPEND pc_libdir "\${prefix}" ${libdir})
  cmake_path(APPEND pc_includedir "\${prefix}" ${CMAKE_INSTALL_INCLUDEDIR})
  configure_file(cmake/evc.pc.in ${path} @ONLY)
endfunction()

# RUNTIME has the arguments for what a program loads, and DEVELOPMENT for what it is built with.
function(evc_install_library export libdir)
  cmake_parse_arguments(arg "" "" "RUNTIME;DEVELOPMENT" ${ARGN})
  install(TARGETS evc-shared evc-static EXPORT ${export}
    LIBRARY DESTINATION ${libdir} NAMELINK_SKIP ${arg_RUNTIME}
    ARCHIVE DESTINATION ${libdir} ${arg_DEVELOPMENT}
    INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
  install(TARGETS evc-shared LIBRARY DESTINATION ${libdir} NAMELINK_ONLY ${arg_DEVELOPMENT})
  install(DIRECTORY src/include/evc TYPE INCLUDE ${arg_DEVELOPMENT} FILES_MATCHING PATTERN *.h)
  install(FILES docs/man/libevc.3 DESTINATION ${CMAKE_INSTALL_MANDIR}/man3 ${arg_DEVELOPMENT})

  set(made ${evc_generated}/${export})
  write_basic_package_version_file(${made}/evc-config-version.cmake COMPATIBILITY SameMajorVersion)
  install(FILES cmake/evc-config.cmake ${made}/evc-config-version.cmake
    DESTINATION ${libdir}/cmake/evc ${arg_DEVELOPMENT})
  install(EXPORT ${export} NAMESPACE evc:: FILE evc-targets.cmake
    DESTINATION ${libdir}/cmake/evc ${arg_DEVELOPMENT})
  evc_write_pkg_config(${made}/evc.pc ${libdir})
  install(FILES ${made}/evc.pc DESTINATION ${libdir}/pkgconfig ${arg_DEVELOPMENT})
endfunction()

if(TARGET evc-cli)
  evc_install_commands(site-functions)
endif()
evc_install_library(evc ${CMAKE_INSTALL_LIBDIR})
if(EVC_TOP_LEVEL)
  evc_install_pages(${CMAKE_INSTALL_DOCDIR})
else()
  # A parent project has named CMAKE_INSTALL_DOCDIR after itself.
  evc_install_pages(${CMAKE_INSTALL_DATAROOTDIR}/doc/evc)
endif()
