atomcheck_library(Support SOURCES
  Files.cpp
  Help.cpp
  Interrupt.cpp
  Process.cpp
  Strings.cpp
  Trace.cpp
  Workers.cpp)
