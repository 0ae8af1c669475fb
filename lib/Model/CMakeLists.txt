atomcheck_library(Model SOURCES
  Atomic.cpp
  CaseSource.cpp
  Catalogue.cpp
  Diff.cpp
  FindingRules.cpp
  Site.cpp
  Target.cpp)
