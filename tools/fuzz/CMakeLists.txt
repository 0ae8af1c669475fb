# The code under test reports its coverage to libFuzzer. Every other program that links it then
# needs a sanitizer's runtime for those calls.
foreach(library Attribution Checks Classifier Verdict Model Reader Report)
  target_compile_options(atomcheck${library} PRIVATE -fsanitize=fuzzer-no-link)
  target_link_options(atomcheck${library} INTERFACE -fsanitize=fuzzer-no-link)
endforeach()

add_executable(atomcheck-fuzz-readers Readers.cpp)
target_link_options(atomcheck-fuzz-readers PRIVATE -fsanitize=fuzzer)
target_link_libraries(atomcheck-fuzz-readers PRIVATE atomcheckDriver atomcheckLLVM)

add_test(NAME fuzz-readers COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/fuzz.sh
  $<TARGET_FILE:atomcheck-fuzz-readers> ${CMAKE_CURRENT_BINARY_DIR}/work -seed=1 -runs=5000)
set_tests_properties(fuzz-readers PROPERTIES LABELS fuzz ENVIRONMENT_MODIFICATION
  "PATH=path_list_prepend:${LLVM_TOOLS_BINARY_DIR};PATH=path_list_append:/usr/local/cuda/bin;\
PATH=path_list_append:${ATOMCHECK_DEPS_DIR}/cuda/bin;PATH=path_list_append:${ATOMCHECK_DEPS_DIR}/bin")
