add_subdirectory(analysis)
add_subdirectory(ir)
add_subdirectory(transforms)
