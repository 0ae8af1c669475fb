# Finds LLVM and Clang's libraries, and defines how the project's own libraries are built on them.

file(GLOB llvm_hints /usr/lib/llvm-2[2-9]/lib/cmake/llvm)
find_package(LLVM CONFIG HINTS ${llvm_hints})
if(NOT LLVM_FOUND OR LLVM_VERSION_MAJOR LESS 22)
  message(FATAL_ERROR "atomcheck needs the libraries of LLVM 22 or later (Debian: llvm-22-dev). "
                      "Point -DLLVM_DIR at their lib/cmake/llvm folder.")
endif()
find_package(Clang CONFIG HINTS ${LLVM_DIR}/../clang NO_DEFAULT_PATH)
if(NOT Clang_FOUND)
  message(FATAL_ERROR "atomcheck needs the Clang libraries that go with ${LLVM_DIR} "
                      "(Debian: libclang-${LLVM_VERSION_MAJOR}-dev).")
endif()
find_package(Threads REQUIRED)

option(ATOMCHECK_WERROR "Treat compiler warnings as errors" OFF)
option(ATOMCHECK_FUZZERS "Build the libFuzzer targets; needs Clang" OFF)

# Headers and flags, without any LLVM library.
add_library(atomcheckOptions INTERFACE)
separate_arguments(llvm_definitions NATIVE_COMMAND "${LLVM_DEFINITIONS}")
target_include_directories(atomcheckOptions INTERFACE ${PROJECT_SOURCE_DIR}/lib)
target_include_directories(atomcheckOptions SYSTEM INTERFACE ${LLVM_INCLUDE_DIRS} ${CLANG_INCLUDE_DIRS})
target_compile_definitions(atomcheckOptions INTERFACE ATOMCHECK_VERSION="${PROJECT_VERSION}")
target_compile_options(atomcheckOptions INTERFACE
  ${llvm_definitions} -Wall -Wextra -Wno-missing-field-initializers -fno-exceptions
  $<$<NOT:$<BOOL:${LLVM_ENABLE_RTTI}>>:-fno-rtti> $<$<BOOL:${ATOMCHECK_WERROR}>:-Werror>)
# Clang warns about the inside of libstdc++ 12's std::stable_sort.
target_compile_options(atomcheckOptions INTERFACE -Wno-deprecated-declarations)
target_link_libraries(atomcheckOptions INTERFACE Threads::Threads)

# Executables choose their LLVM: this is the whole of it, and the runner takes LLVMSupport alone.
# Loading the shared libraries takes longer than an answer from the cache does, and ties a package to
# them, so the archives come first where a distribution has them.
add_library(atomcheckLLVM INTERFACE)
set(archives "")
foreach(library IN LISTS CLANG_EXPORTED_TARGETS LLVM_AVAILABLE_LIBS)
  if(library MATCHES "^(clang|LLVM)[A-Z]" AND TARGET ${library})
    get_target_property(type ${library} TYPE)
    if(type STREQUAL "STATIC_LIBRARY")
      list(APPEND archives ${library})
    endif()
  endif()
endforeach()
if("clangTooling" IN_LIST archives AND "LLVMCore" IN_LIST archives)
  # As targets, Clang's would bring the shared LLVM with them.
  list(TRANSFORM archives REPLACE ".+" "$<TARGET_FILE:\\0>")
  target_link_libraries(atomcheckLLVM INTERFACE -Wl,--start-group ${archives} -Wl,--end-group LLVMSupport)
  target_link_options(atomcheckLLVM INTERFACE LINKER:--gc-sections,--as-needed)
else()
  target_link_libraries(atomcheckLLVM INTERFACE LLVM clang-cpp)
endif()

# atomcheck_library(Name SOURCES A.cpp... DEPENDS Model...) defines atomcheckName.
function(atomcheck_library name)
  cmake_parse_arguments(arg "" "" "SOURCES;DEPENDS" ${ARGN})
  list(TRANSFORM arg_DEPENDS PREPEND atomcheck)
  add_library(atomcheck${name} STATIC ${arg_SOURCES})
  target_link_libraries(atomcheck${name} PUBLIC atomcheckOptions ${arg_DEPENDS})
endfunction()
