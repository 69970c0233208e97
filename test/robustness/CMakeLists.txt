get_property(libraries GLOBAL PROPERTY SLUICE_LIBRARIES)

add_executable(sluice-sweep EXCLUDE_FROM_ALL)
sluice_configure_target(sluice-sweep Sweep.cpp LINK_LIBS ${libraries})

# It only sees the coverage of code that was built with SLUICE_ENABLE_SANITIZERS.
add_executable(sluice-fuzzer EXCLUDE_FROM_ALL)
sluice_configure_target(sluice-fuzzer Fuzzer.cpp Mutations.cpp
  LINK_LIBS ${libraries} ${SLUICE_LEVELDB_LIBRARY})
target_link_options(sluice-fuzzer PRIVATE -fsanitize=fuzzer)
