# CMake lets a parent project export a target that links evc only if evc's libraries are in an
# export set too. The parent's clients then get them by find_package(evc).

if(NOT EVC_INSTALL)
  set(nowhere EXCLUDE_FROM_ALL COMPONENT evc-export)
  install(TARGETS evc-shared evc-static EXPORT evc ${nowhere})
  install(EXPORT evc NAMESPACE evc:: DESTINATION lib/cmake/evc ${nowhere})
endif()
export(TARGETS evc-shared evc-static NAMESPACE evc:: FILE ${evc_generated}/evc-targets.cmake)
