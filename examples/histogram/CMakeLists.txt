# A CUDA library that uses atomcheck's header, and a test that fails if it ever gains a CAS loop.
#
#   cmake -S examples/histogram -B /tmp/histogram -DCMAKE_PREFIX_PATH=PREFIX
#   cmake --build /tmp/histogram && ctest --test-dir /tmp/histogram --output-on-failure
cmake_minimum_required(VERSION 3.20)
set(CMAKE_CUDA_ARCHITECTURES 80 90 CACHE STRING "The GPUs to compile for")
project(histogram LANGUAGES CUDA)

find_package(atomcheck REQUIRED)

add_library(histogram histogram.cu)
target_compile_features(histogram PRIVATE cuda_std_17)
target_link_libraries(histogram PRIVATE atomcheck::atomics)

enable_testing()
atomcheck_add_gate(histogram)
