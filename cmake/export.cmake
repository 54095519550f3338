# In another project, evc installs nothing. But CMake lets that project export a target that links
# evc only if evc's libraries are in an export set too. Its clients get them by find_package(evc).

install(TARGETS evc-shared evc-static EXPORT evc EXCLUDE_FROM_ALL COMPONENT evc-export)
install(EXPORT evc NAMESPACE evc:: DESTINATION lib/cmake/evc EXCLUDE_FROM_ALL COMPONENT evc-export)
