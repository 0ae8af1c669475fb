atomcheck_library(Driver DEPENDS Analysis Model Reader Report Toolchain SOURCES
  Analyse.cpp
  Cache.cpp
  Fingerprints.cpp
  Fixes.cpp
  InspectFile.cpp
  InspectJobs.cpp
  Matrix.cpp
  Plan.cpp
  Preamble.cpp
  Shards.cpp
  Workers.cpp)
