add_subdirectory(ir)
add_subdirectory(flatbuffer)
add_subdirectory(transforms)
