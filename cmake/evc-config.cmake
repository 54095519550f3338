# find_package(evc) defines evc::evc, the shared library, and evc::static.

include(CMakeFindDependencyMacro)
find_dependency(Threads)
include("${CMAKE_CURRENT_LIST_DIR}/evc-targets.cmake")
