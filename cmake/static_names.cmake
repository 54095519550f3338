# usage: cmake -DARCHIVE=FILE -DNM=PROGRAM -DOBJCOPY=PROGRAM -P static_names.cmake
# Puts "evc." before each internal name in the archive. No name in C has a dot, so a program may
# have a compile() of its own. Names with two underscores are the compiler's.

execute_process(COMMAND ${NM} -g -P --defined-only ${ARCHIVE} OUTPUT_VARIABLE symbols
  COMMAND_ERROR_IS_FATAL ANY)
string(REGEX MATCHALL "\n[A-Za-z_][A-Za-z0-9_]* [A-Za-z] [0-9a-f]" names "${symbols}")
list(FILTER names EXCLUDE REGEX "^\n(evc_|__)")
list(TRANSFORM names REPLACE "\n([^ ]+) .*" "\\1 evc.\\1\n")
list(REMOVE_DUPLICATES names)
file(WRITE ${ARCHIVE}.names ${names})
execute_process(COMMAND ${OBJCOPY} --enable-deterministic-archives --redefine-syms=${ARCHIVE}.names
  ${ARCHIVE} COMMAND_ERROR_IS_FATAL ANY)
file(REMOVE ${ARCHIVE}.names)
