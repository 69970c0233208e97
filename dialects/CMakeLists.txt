add_subdirectory(interfaces)
add_subdirectory(tf)
