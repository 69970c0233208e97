add_subdirectory(structure)
