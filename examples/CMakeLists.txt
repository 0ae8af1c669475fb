# A plain CUDA project, for the commands of the manual to work on.
cmake_minimum_required(VERSION 3.20)
set(CMAKE_CUDA_ARCHITECTURES 80 90 CACHE STRING "The GPUs to compile for")
project(examples LANGUAGES CUDA)

add_library(accumulate SHARED accumulate.cu)
