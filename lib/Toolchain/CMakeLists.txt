atomcheck_library(Toolchain DEPENDS Model SOURCES
  Compile.cpp
  CompileCommand.cpp
  Compiler.cpp
  Files.cpp
  Interrupt.cpp
  Isolate.cpp
  Process.cpp
  Project.cpp
  Sdk.cpp)
