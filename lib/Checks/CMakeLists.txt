atomcheck_library(Checks DEPENDS Verdict Catalogue SOURCES
  Alignment.cpp
  Comments.cpp
  Compare.cpp
  Conformance.cpp
  Findings.cpp
  Gate.cpp
  Suggestions.cpp)
