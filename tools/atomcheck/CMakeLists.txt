add_executable(atomcheck
  Diff.cpp
  HelperOptions.cpp
  Inspect.cpp
  Matrix.cpp
  Options.cpp
  Output.cpp
  Run.cpp
  main.cpp)
target_link_libraries(atomcheck PRIVATE atomcheckHarness atomcheckDriver atomcheckLLVM)
