add_subdirectory(ir)
add_subdirectory(evaluation)
