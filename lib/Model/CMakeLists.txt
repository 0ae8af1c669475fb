atomcheck_library(Model DEPENDS Support SOURCES
  Atomic.cpp
  CaseSource.cpp
  Catalogue.cpp
  Diff.cpp
  FindingRules.cpp
  Report.cpp
  Site.cpp
  Target.cpp)
