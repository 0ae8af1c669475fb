atomcheck_library(Catalogue DEPENDS Model SOURCES
  CaseSource.cpp
  Catalogue.cpp
  KnownFaults.cpp)

# The program carries the table of known faults with it.
set(faults_file ${PROJECT_SOURCE_DIR}/share/atomcheck/faults.json)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${faults_file})
file(READ ${faults_file} faults)
configure_file(Faults.inc.in Faults.inc @ONLY)
target_include_directories(atomcheckCatalogue PRIVATE ${PROJECT_BINARY_DIR}/lib)
