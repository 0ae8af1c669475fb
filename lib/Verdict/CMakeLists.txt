atomcheck_library(Verdict DEPENDS Attribution SOURCES
  Decide.cpp
  MemoryOrder.cpp
  Reasons.cpp
  Rules.cpp
  Views.cpp)
