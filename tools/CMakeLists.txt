add_library(SluiceAllocator OBJECT Allocator.cpp)

add_subdirectory(sluice-lsp-server)
add_subdirectory(sluice-opt)
add_subdirectory(sluice-reduce)
add_subdirectory(sluice-run)
add_subdirectory(sluice-translate)
