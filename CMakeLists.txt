cmake_minimum_required(VERSION 3.25)
project(Sluice VERSION 0.1.0 LANGUAGES C CXX
  DESCRIPTION "TensorFlow's MLIR dialects and converters on stock MLIR")

option(SLUICE_ENABLE_ASSERTIONS "Keep assertions in optimized builds" OFF)
option(SLUICE_ENABLE_SANITIZERS "Build with AddressSanitizer and UBSan, and for fuzzing" OFF)
option(SLUICE_ENABLE_WERROR "Treat compiler warnings as errors" OFF)
option(SLUICE_INCLUDE_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

list(APPEND CMAKE_MODULE_PATH "${PROJECT_SOURCE_DIR}/cmake")
include(Dependencies)
include(CompilerSettings)
include(AddSluice)

add_subdirectory(utils)
add_subdirectory(dialects)
add_subdirectory(passes)
add_subdirectory(tools)
include(Package)
if(SLUICE_INCLUDE_TESTS)
  add_subdirectory(test)
endif()
