atomcheck_library(Report DEPENDS Model SOURCES
  DiffText.cpp
  InspectText.cpp
  Json.cpp
  JsonReader.cpp
  MatrixText.cpp
  Sarif.cpp
  Text.cpp)
