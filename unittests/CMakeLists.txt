find_package(GTest)
if(NOT GTest_FOUND)
  message(WARNING "GoogleTest is missing (Debian: libgtest-dev), so there are no unit tests.")
  return()
endif()

add_executable(atomcheck-unittests
  Model/CatalogueTest.cpp)
target_link_libraries(atomcheck-unittests PRIVATE
  atomcheckToolchain
  atomcheckLLVM GTest::gtest_main)
add_test(NAME unittests COMMAND atomcheck-unittests)
