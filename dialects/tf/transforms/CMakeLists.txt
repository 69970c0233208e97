add_subdirectory(cleanup)
