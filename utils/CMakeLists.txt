# Libraries that know nothing of any dialect.
add_subdirectory(shape)
add_subdirectory(tensor)
