add_subdirectory(analysis)
add_subdirectory(ir)
add_subdirectory(reader)
add_subdirectory(transforms)
