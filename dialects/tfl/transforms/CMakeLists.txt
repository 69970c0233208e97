add_subdirectory(optimize)
add_subdirectory(structure)
