atomcheck_library(Toolchain DEPENDS Catalogue SOURCES
  Compile.cpp
  CompileCommand.cpp
  Compiler.cpp
  Isolate.cpp
  NvidiaTools.cpp
  OtherLanguages.cpp
  Project.cpp
  Sdk.cpp
  Tool.cpp)
