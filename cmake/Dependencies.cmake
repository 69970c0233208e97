# Finds the libraries that Sluice builds on. utils/packages.txt names the Debian
# package of each.

find_package(MLIR REQUIRED CONFIG HINTS /usr/lib/llvm-22/lib/cmake/mlir)
if(NOT LLVM_VERSION_MAJOR EQUAL 22)
  message(FATAL_ERROR "Sluice needs MLIR 22, but ${MLIR_DIR} holds ${LLVM_VERSION}")
endif()
list(APPEND CMAKE_MODULE_PATH "${MLIR_CMAKE_DIR}" "${LLVM_CMAKE_DIR}")

find_package(FlatBuffers REQUIRED CONFIG)

# oneDNN is loaded at run time, so the build needs only its header.
find_path(SLUICE_DNNL_INCLUDE_DIR oneapi/dnnl/dnnl.h REQUIRED)

find_package(Protobuf REQUIRED)
find_path(SLUICE_LEVELDB_INCLUDE_DIR leveldb/table.h REQUIRED)
find_library(SLUICE_LEVELDB_LIBRARY leveldb REQUIRED)
# ISA-L computes the checksums of weights at the speed of memory.
find_path(SLUICE_ISAL_INCLUDE_DIR isa-l/crc.h REQUIRED)
find_library(SLUICE_ISAL_LIBRARY isal REQUIRED)
# The tools allocate with mimalloc, which takes a fifth off work on large IR.
find_library(SLUICE_MIMALLOC_LIBRARY mimalloc REQUIRED)
