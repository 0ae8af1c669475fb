add_subdirectory(atomcheck)
add_subdirectory(atomcheck-runner)
