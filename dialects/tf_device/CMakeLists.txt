add_subdirectory(evaluation)
add_subdirectory(ir)
add_subdirectory(sharding)
add_subdirectory(transforms)
