atomcheck_library(Catalogue DEPENDS Model SOURCES
  CaseSource.cpp
  Catalogue.cpp)
