add_subdirectory(Oracle)
add_subdirectory(Executor)
add_subdirectory(Harness)
