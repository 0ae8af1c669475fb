find_package(GTest)
if(NOT GTest_FOUND)
  message(WARNING "GoogleTest is missing (Debian: libgtest-dev), so there are no unit tests.")
  return()
endif()

add_executable(atomcheck-unittests
  Classifier/ClassifierTest.cpp
  Runtime/OracleTest.cpp
  Catalogue/CatalogueTest.cpp
  Catalogue/KnownFaultsTest.cpp
  Reader/AmdOpcodesTest.cpp
  Reader/IsaTest.cpp
  Report/JsonTest.cpp
  Support/ProcessTest.cpp
  Toolchain/ProjectTest.cpp)
target_link_libraries(atomcheck-unittests PRIVATE
  atomcheckDriver atomcheckOracle atomcheckLLVM GTest::gtest_main)
add_test(NAME unittests COMMAND atomcheck-unittests)
