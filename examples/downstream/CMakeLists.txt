# A project outside Sluice, with its own dialect and a pass from `tf` to it.
cmake_minimum_required(VERSION 3.25)
project(Npu LANGUAGES C CXX)

set(SLUICE_GIT_URL "" CACHE STRING "Build Sluice from here; else it is installed")
set(SLUICE_GIT_TAG main CACHE STRING "The revision to build")

find_package(MLIR REQUIRED CONFIG HINTS /usr/lib/llvm-22/lib/cmake/mlir)
if(SLUICE_GIT_URL)
  include(FetchContent)
  FetchContent_Declare(Sluice
    GIT_REPOSITORY "${SLUICE_GIT_URL}" GIT_TAG "${SLUICE_GIT_TAG}")
  FetchContent_MakeAvailable(Sluice)
else()
  find_package(Sluice REQUIRED)
endif()

list(APPEND CMAKE_MODULE_PATH "${MLIR_CMAKE_DIR}" "${LLVM_CMAKE_DIR}")
include(TableGen)
include(AddLLVM)
include(AddMLIR)
include_directories("${PROJECT_SOURCE_DIR}")
include_directories(SYSTEM "${PROJECT_BINARY_DIR}" "${SLUICE_INCLUDE_DIR}"
  ${MLIR_INCLUDE_DIRS})

set(LLVM_TARGET_DEFINITIONS NpuOps.td)
mlir_tablegen(NpuDialect.h.inc -gen-dialect-decls)
mlir_tablegen(NpuDialect.cpp.inc -gen-dialect-defs)
mlir_tablegen(NpuOps.h.inc -gen-op-decls)
mlir_tablegen(NpuOps.cpp.inc -gen-op-defs)
set(LLVM_TARGET_DEFINITIONS FuseAddRelu.td)
mlir_tablegen(FuseAddRelu.inc -gen-rewriters)
add_public_tablegen_target(NpuGen)
add_mlir_pdll_library(NpuPdllGen FuseSwish.pdll FuseSwish.inc)

add_library(Npu OBJECT NpuOps.cpp TFToNpu.cpp)
set_target_properties(Npu PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_link_libraries(Npu PUBLIC Sluice::Headers)
add_dependencies(Npu NpuGen NpuPdllGen)

# A tool links Sluice. A plugin must not: sluice-opt already holds it.
add_executable(npu-opt npu-opt.cpp)
target_link_libraries(npu-opt PRIVATE Npu Sluice::Sluice)
add_library(NpuPlugin MODULE NpuPlugin.cpp)
target_link_libraries(NpuPlugin PRIVATE Npu)

enable_testing()
set(check [["$@" "$TEST" | "$FILECHECK" "$TEST"]])
add_test(NAME tool COMMAND sh -c "${check}" sh $<TARGET_FILE:npu-opt> --tf-to-npu)
add_test(NAME plugin COMMAND sh -c "${check}" sh $<TARGET_FILE:Sluice::sluice-opt>
  --load-dialect-plugin=$<TARGET_FILE:NpuPlugin>
  --load-pass-plugin=$<TARGET_FILE:NpuPlugin>
  "--pass-pipeline=builtin.module(tf-to-npu)")
set_tests_properties(tool plugin PROPERTIES ENVIRONMENT
  "TEST=${PROJECT_SOURCE_DIR}/tf-to-npu.mlir;FILECHECK=${LLVM_TOOLS_BINARY_DIR}/FileCheck")
