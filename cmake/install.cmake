# What `cmake --install` puts where. No file names the prefix, so the tree may be moved.

include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

install(TARGETS evc-cli)
install(FILES docs/man/evc.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
if(TARGET evc-import)
  install(TARGETS evc-import)
  install(FILES docs/man/evc-import.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
endif()
install(FILES completions/evc.bash RENAME evc
  DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
install(FILES completions/_evc DESTINATION ${CMAKE_INSTALL_DATADIR}/zsh/site-functions)

install(TARGETS evc-shared evc-static EXPORT evc INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY src/include/evc TYPE INCLUDE FILES_MATCHING PATTERN *.h)
install(FILES docs/man/libevc.3 DESTINATION ${CMAKE_INSTALL_MANDIR}/man3)

# Not CMAKE_INSTALL_DOCDIR, which a parent project has named after itself.
set(docdir ${CMAKE_INSTALL_DATAROOTDIR}/doc/evc)
if(EVC_TOP_LEVEL)
  set(docdir ${CMAKE_INSTALL_DOCDIR})
endif()
file(GLOB pages CONFIGURE_DEPENDS docs/*.md)
install(FILES LICENSE ${pages} DESTINATION ${docdir})
install(DIRECTORY examples DESTINATION ${docdir} FILES_MATCHING PATTERN *.c)

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/evc)
install(EXPORT evc NAMESPACE evc:: FILE evc-targets.cmake DESTINATION ${package_dir})
write_basic_package_version_file(${evc_generated}/evc-config-version.cmake
  COMPATIBILITY SameMajorVersion)
install(FILES cmake/evc-config.cmake ${evc_generated}/evc-config-version.cmake
  DESTINATION ${package_dir})

# A folder that was given as an absolute path stays one.
set(pc_prefix ${CMAKE_INSTALL_PREFIX})
if(NOT IS_ABSOLUTE ${CMAKE_INSTALL_LIBDIR})
  file(RELATIVE_PATH up /${CMAKE_INSTALL_LIBDIR}/pkgconfig /)
  string(REGEX REPLACE "/$" "" pc_prefix "\${pcfiledir}/${up}")
endif()
cmake_path(APPEND pc_libdir "\${prefix}" ${CMAKE_INSTALL_LIBDIR})
cmake_path(APPEND pc_includedir "\${prefix}" ${CMAKE_INSTALL_INCLUDEDIR})
configure_file(cmake/evc.pc.in ${evc_generated}/evc.pc @ONLY)
install(FILES ${evc_generated}/evc.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
