atomcheck_library(Model SOURCES
  Atomic.cpp
  CaseSource.cpp
  Catalogue.cpp
  Target.cpp)
