atomcheck_library(Report DEPENDS Catalogue SOURCES
  DiffText.cpp
  Html.cpp
  InspectText.cpp
  Json.cpp
  JsonReader.cpp
  MatrixText.cpp
  Migration.cpp
  Sarif.cpp
  Summary.cpp
  Text.cpp)

# The HTML report carries its page with it. The scripts share one scope, in this order.
function(read_page variable)
  set(all "")
  foreach(file IN LISTS ARGN)
    file(READ page/${file} text)
    string(APPEND all "${text}")
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS page/${file})
  endforeach()
  set(${variable} "${all}" PARENT_SCOPE)
endfunction()
read_page(body body.html)
read_page(style style.css)
read_page(script model.js widgets.js detail.js grid.js main.js)
configure_file(Page.inc.in Page.inc @ONLY)
target_include_directories(atomcheckReport PRIVATE ${PROJECT_BINARY_DIR}/lib)
