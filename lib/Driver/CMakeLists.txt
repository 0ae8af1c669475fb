atomcheck_library(Driver DEPENDS Analysis Report Toolchain SOURCES
  Analyse.cpp
  BinaryFile.cpp
  BinaryInputs.cpp
  Cache.cpp
  CubinBatch.cpp
  Fingerprints.cpp
  Fixes.cpp
  InspectBinary.cpp
  InspectFile.cpp
  InspectJobs.cpp
  Matrix.cpp
  Plan.cpp
  Preamble.cpp
  Shards.cpp)
