atomcheck_library(Toolchain DEPENDS Model SOURCES
  Compile.cpp
  CompileCommand.cpp
  Compiler.cpp
  Isolate.cpp
  NvidiaTools.cpp
  Project.cpp
  Sdk.cpp
  Tool.cpp)
