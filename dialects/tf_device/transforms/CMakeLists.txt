add_subdirectory(placement)
add_subdirectory(replication)
add_subdirectory(tpu)
add_subdirectory(xla)
