atomcheck_library(Driver DEPENDS Checks Report Toolchain SOURCES
  Analyse.cpp
  BinaryFile.cpp
  BinaryInputs.cpp
  BinarySites.cpp
  Cache.cpp
  CubinBatch.cpp
  Fingerprints.cpp
  Fixes.cpp
  FollowUp.cpp
  InspectBinary.cpp
  InspectFile.cpp
  InspectJobs.cpp
  JobPlanner.cpp
  Matrix.cpp
  Preamble.cpp
  Shards.cpp)
