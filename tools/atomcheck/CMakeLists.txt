add_executable(atomcheck
  Diff.cpp
  Inspect.cpp
  Matrix.cpp
  Options.cpp
  Output.cpp
  main.cpp)
target_link_libraries(atomcheck PRIVATE atomcheckDriver atomcheckLLVM)
install(TARGETS atomcheck)
