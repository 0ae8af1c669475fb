atomcheck_library(Harness DEPENDS Executor Toolchain SOURCES
  CatalogueSource.cpp
  CompilePlan.cpp
  Harness.cpp
  HelperSource.cpp
  RunOnCpu.cpp
  RunOnGpu.cpp)
