# The lit suite: bin/llvm-lit, check-atomcheck, its CTest tests and its install rules.

find_program(ATOMCHECK_LIT NAMES lit llvm-lit lit.py NAMES_PER_DIR
  HINTS "${LLVM_TOOLS_BINARY_DIR}" "${LLVM_TOOLS_BINARY_DIR}/../build/utils/lit"
  DOC "LLVM's test runner")
find_program(ATOMCHECK_FILECHECK FileCheck HINTS "${LLVM_TOOLS_BINARY_DIR}")
find_program(ATOMCHECK_TEST_CLANG NAMES clang++ "clang++-${LLVM_VERSION_MAJOR}" NAMES_PER_DIR
  HINTS "${LLVM_TOOLS_BINARY_DIR}" DOC "The compiler under test where lit is given no -Dclang")

if(NOT ATOMCHECK_LIT OR NOT ATOMCHECK_FILECHECK)
  message(WARNING "The lit suite is left out: it needs lit (${ATOMCHECK_LIT}) and FileCheck "
    "(${ATOMCHECK_FILECHECK}). Debian has both in llvm-${LLVM_VERSION_MAJOR}-tools.")
  return()
endif()
if(NOT ATOMCHECK_TEST_CLANG)
  message(WARNING "No clang++ was found, so lit needs -Dclang=PATH.")
endif()

set(executable FILE_PERMISSIONS
  OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)

# The suite in the build tree.
set(SITE_ROOT "${PROJECT_SOURCE_DIR}")
set(SITE_TOOLS_DIR "${PROJECT_BINARY_DIR}/bin")
set(SITE_INCLUDE_DIR "${PROJECT_SOURCE_DIR}/include")
set(SITE_COMPAT_DIR "${PROJECT_SOURCE_DIR}/share/atomcheck/compat")
set(SITE_FAULTS "${PROJECT_SOURCE_DIR}/share/atomcheck/faults.json")
set(SITE_DEPS_DIR "${ATOMCHECK_DEPS_DIR}")
set(SITE_OUTPUT_DIR "${CMAKE_CURRENT_BINARY_DIR}")
set(SITE_FROM_BIN "../test")
set(lit "${PROJECT_BINARY_DIR}/bin/llvm-lit")
configure_file(lit.site.cfg.py.in lit.site.cfg.py @ONLY)
configure_file(llvm-lit.in "${lit}" ${executable} @ONLY)

add_custom_target(check-atomcheck COMMAND "${lit}" -sv "${CMAKE_CURRENT_BINARY_DIR}"
  USES_TERMINAL VERBATIM)
add_subdirectory(Runtime/Inputs/Mock)
foreach(tool atomcheck atomcheck-runner atomcheck-mock-gpu)
  if(TARGET ${tool})
    add_dependencies(check-atomcheck ${tool})
  endif()
endforeach()

file(GLOB_RECURSE tests RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" *.hip *.cu *.test *.ll *.ptx)
list(TRANSFORM tests REPLACE "/.*" "" OUTPUT_VARIABLE folders)
list(REMOVE_DUPLICATES folders)
list(REMOVE_ITEM folders Inputs)
foreach(folder IN LISTS folders)
  set(path "${CMAKE_CURRENT_BINARY_DIR}/${folder}")
  file(MAKE_DIRECTORY "${path}")
  add_test(NAME "lit-${folder}" COMMAND "${lit}" -sv "${path}")
  set_tests_properties("lit-${folder}" PROPERTIES LABELS lit)
endforeach()

# The installed suite: the folders that judge a compiler, run by bin/atomcheck-suite. Every path is
# relative, and tests write under the current folder.
set(share "share/atomcheck")
set(SITE_ROOT "..")
set(SITE_TOOLS_DIR "../../../bin")
set(SITE_INCLUDE_DIR "../../../include")
set(SITE_COMPAT_DIR "../compat")
set(SITE_FAULTS "../faults.json")
set(SITE_DEPS_DIR "../../../deps")
set(SITE_OUTPUT_DIR "atomcheck-results")
set(SITE_FROM_BIN "../${share}/test")
set(SITE_TESTS [["$suite"]])
set(staged "${PROJECT_BINARY_DIR}/install")
configure_file(lit.site.cfg.py.in "${staged}/lit.site.cfg.py" @ONLY)
configure_file(llvm-lit.in "${staged}/atomcheck-suite" @ONLY)

install(PROGRAMS "${staged}/atomcheck-suite" DESTINATION bin COMPONENT suite)
foreach(script setup bisect)
  install(PROGRAMS "../scripts/${script}.sh" DESTINATION bin RENAME "atomcheck-${script}"
    COMPONENT suite)
endforeach()
install(FILES ../lit.cfg.py DESTINATION "${share}" COMPONENT suite)
install(DIRECTORY ../share/atomcheck/compat DESTINATION "${share}" COMPONENT suite)
install(FILES ../share/atomcheck/faults.json DESTINATION "${share}" COMPONENT suite)
install(FILES "${staged}/lit.site.cfg.py" DESTINATION "${share}/test" COMPONENT suite)
list(FILTER folders INCLUDE REGEX "^(CodeGen.*|Matrix|Runtime|Header)$")
install(DIRECTORY ${folders} Inputs Support DESTINATION "${share}/test" USE_SOURCE_PERMISSIONS
  COMPONENT suite PATTERN __pycache__ EXCLUDE)
