atomcheck_library(Reader DEPENDS Model SOURCES
  AmdEffects.cpp
  AmdIsa.cpp
  AmdObject.cpp
  Code.cpp
  Cubin.cpp
  IRAtomic.cpp
  IRText.cpp
  Ptx.cpp
  PtxIsa.cpp
  SassEffects.cpp
  SassIsa.cpp)
