# All that atomcheck-runner needs. It uses LLVM's Support library and nothing else of LLVM.
atomcheck_library(Oracle DEPENDS Model SOURCES
  Diagnose.cpp
  Json.cpp
  Launch.cpp
  Oracle.cpp
  Plan.cpp
  Reference.cpp
  RunReport.cpp
  Text.cpp
  Trials.cpp
  Value.cpp)
