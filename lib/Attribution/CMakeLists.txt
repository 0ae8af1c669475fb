atomcheck_library(Attribution DEPENDS Classifier SOURCES
  CallChains.cpp
  Evidence.cpp
  Gather.cpp
  Listings.cpp
  Matching.cpp
  Observation.cpp
  Outline.cpp
  Screen.cpp
  SourceText.cpp
  Tracer.cpp)
