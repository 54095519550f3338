# cpack runs this on the staged files, for what Debian wants and install() cannot do.

if(NOT CPACK_GENERATOR STREQUAL DEB)
  return()
endif()
set(prefixes ${CPACK_TEMPORARY_DIRECTORY}/*${CPACK_PACKAGING_INSTALL_PREFIX})

file(GLOB texts ${prefixes}/share/man/man?/* ${prefixes}/share/doc/*/changelog)
execute_process(COMMAND gzip -9n ${texts} COMMAND_ERROR_IS_FATAL ANY)

file(GLOB_RECURSE archives ${CPACK_TEMPORARY_DIRECTORY}/libevc.a)
execute_process(COMMAND ${CPACK_EVC_STRIP} --enable-deterministic-archives --strip-debug
  --remove-section=.comment ${archives} COMMAND_ERROR_IS_FATAL ANY)

# If CPack finds a library's dependencies, it adds scripts that call ldconfig, for which Debian has
# a trigger. dpkg-shlibdeps wants the folders of a source and of a package around it.
file(GLOB_RECURSE library ${CPACK_TEMPORARY_DIRECTORY}/libevc.so.${CPACK_PACKAGE_VERSION})
file(WRITE ${CPACK_TOPLEVEL_DIRECTORY}/debian/control "")
file(MAKE_DIRECTORY ${CPACK_TOPLEVEL_DIRECTORY}/DEBIAN)
execute_process(COMMAND dpkg-shlibdeps -O ${library} WORKING_DIRECTORY ${CPACK_TOPLEVEL_DIRECTORY}
  OUTPUT_VARIABLE depends OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
string(REPLACE shlibs:Depends= "" CPACK_DEBIAN_RUNTIME_PACKAGE_DEPENDS "${depends}")

# The copyright file has the licence.
file(GLOB licences ${prefixes}/share/doc/*/LICENSE)
foreach(licence ${licences})
  file(CREATE_LINK copyright ${licence} SYMBOLIC)
endforeach()

# CPack takes each mode as it is, and the user's umask has set those of the folders.
execute_process(COMMAND chmod -R go=rX ${CPACK_TEMPORARY_DIRECTORY} COMMAND_ERROR_IS_FATAL ANY)
