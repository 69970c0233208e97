add_subdirectory(xla)
