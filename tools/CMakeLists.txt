add_subdirectory(atomcheck)
