add_subdirectory(Model)
add_subdirectory(Toolchain)
