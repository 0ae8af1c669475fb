atomcheck_library(Toolchain DEPENDS Model SOURCES
  Compile.cpp
  CompileCommand.cpp
  Compiler.cpp
  Files.cpp
  Interrupt.cpp
  Process.cpp
  Project.cpp
  Sdk.cpp)
