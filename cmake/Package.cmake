# What `cmake --install` and CPack give, besides the suite, which test/CMakeLists.txt installs.

include(CMakePackageConfigHelpers)
set(package_dir share/cmake/atomcheck)

install(TARGETS atomcheck atomcheck-atomics EXPORT atomcheckTargets RUNTIME DESTINATION bin)
install(DIRECTORY include/atomcheck DESTINATION include)
install(DIRECTORY share/atomcheck/include DESTINATION share/atomcheck)
install(FILES share/atomcheck/keep_functions.h DESTINATION share/atomcheck)
install(EXPORT atomcheckTargets NAMESPACE atomcheck:: DESTINATION ${package_dir})
write_basic_package_version_file(${PROJECT_BINARY_DIR}/atomcheckConfigVersion.cmake
  COMPATIBILITY SameMinorVersion ARCH_INDEPENDENT)
install(FILES cmake/atomcheckConfig.cmake cmake/AtomcheckGate.cmake
  ${PROJECT_BINARY_DIR}/atomcheckConfigVersion.cmake DESTINATION ${package_dir})
install(FILES README.md LICENSE CHANGELOG.md DESTINATION share/doc/atomcheck)
install(DIRECTORY docs DESTINATION share/doc/atomcheck)

set(CPACK_GENERATOR TGZ)
set(CPACK_STRIP_FILES ON)
include(CPack)
