add_executable(atomcheck-runner
  Gpu.cpp
  Launcher.cpp
  Supervisor.cpp
  main.cpp)
# The archives themselves, without what the rest of LLVM links to: a GPU host need not have it.
target_link_libraries(atomcheck-runner PRIVATE
  atomcheckOracle $<TARGET_FILE:LLVMSupport> $<TARGET_FILE:LLVMDemangle> ${CMAKE_DL_LIBS})
install(TARGETS atomcheck-runner)
