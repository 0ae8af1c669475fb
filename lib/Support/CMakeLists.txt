atomcheck_library(Support SOURCES
  Files.cpp
  Interrupt.cpp
  Process.cpp
  Strings.cpp
  Workers.cpp)
