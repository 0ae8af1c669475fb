cmake_minimum_required(VERSION 3.20)
project(atomcheck VERSION 0.2.0 LANGUAGES NONE
        DESCRIPTION "Tells what a GPU atomic became on each target, and checks its results")

add_library(atomcheck-atomics INTERFACE)
add_library(atomcheck::atomics ALIAS atomcheck-atomics)
set_target_properties(atomcheck-atomics PROPERTIES EXPORT_NAME atomics)
target_include_directories(atomcheck-atomics INTERFACE
  $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
  $<INSTALL_INTERFACE:include>)

# A project that embeds this one gets the header alone, and so needs no LLVM.
string(COMPARE EQUAL "${PROJECT_SOURCE_DIR}" "${CMAKE_SOURCE_DIR}" top_level)
option(ATOMCHECK_TOOLS "Build the tools and the test suite" ${top_level})
if(NOT ATOMCHECK_TOOLS)
  return()
endif()

enable_language(C CXX)
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_INSTALL_RPATH_USE_LINK_PATH ON)
set(ATOMCHECK_DEPS_DIR ${PROJECT_BINARY_DIR}/deps)
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

include(cmake/UseLLVM.cmake)

# The tools look for their data at ../share/atomcheck, in a build folder as when installed.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/share/atomcheck ${PROJECT_BINARY_DIR}/share/atomcheck SYMBOLIC)

enable_testing()
add_subdirectory(lib)
add_subdirectory(tools)
add_subdirectory(unittests)
add_subdirectory(test)
include(cmake/Package.cmake)
