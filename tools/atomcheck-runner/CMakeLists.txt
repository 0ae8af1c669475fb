add_executable(atomcheck-runner
  Gpu.cpp
  Launcher.cpp
  Supervisor.cpp
  main.cpp)
# The archives themselves, without what the rest of LLVM links to: a GPU host need not have it.
target_link_libraries(atomcheck-runner PRIVATE
  atomcheckOracle $<TARGET_FILE:LLVMSupport> $<TARGET_FILE:LLVMDemangle> ${CMAKE_DL_LIBS})
# The vendors give each kind of handle a pointer type of its own, and all are passed alike.
set_source_files_properties(Gpu.cpp PROPERTIES
  COMPILE_OPTIONS $<$<CXX_COMPILER_ID:Clang>:-fno-sanitize=function>)
install(TARGETS atomcheck-runner)
