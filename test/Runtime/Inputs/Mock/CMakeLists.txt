# Stands in for a GPU in the runner's tests. Its name makes the loader take it for CUDA's driver.
add_library(atomcheck-mock-gpu MODULE MockGpu.cpp)
target_link_libraries(atomcheck-mock-gpu PRIVATE atomcheckOptions)
target_compile_definitions(atomcheck-mock-gpu PRIVATE LLVM_DISABLE_ABI_BREAKING_CHECKS_ENFORCING=1)
set_target_properties(atomcheck-mock-gpu PROPERTIES
  OUTPUT_NAME cuda SUFFIX .so.1 LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/mock-gpu)
