add_subdirectory(ir)
add_subdirectory(evaluation)
add_subdirectory(transforms)
