add_executable(atomcheck
  Options.cpp
  main.cpp)
target_link_libraries(atomcheck PRIVATE atomcheckToolchain atomcheckLLVM)
install(TARGETS atomcheck)
