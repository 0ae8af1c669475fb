atomcheck_library(Classifier DEPENDS Reader SOURCES
  Classifier.cpp
  Flow.cpp
  Recognise.cpp
  SharedPath.cpp
  Value.cpp
  Walker.cpp)
