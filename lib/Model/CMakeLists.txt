atomcheck_library(Model DEPENDS Support SOURCES
  Atomic.cpp
  Author.cpp
  Diff.cpp
  FindingRules.cpp
  Report.cpp
  Site.cpp
  Target.cpp)
