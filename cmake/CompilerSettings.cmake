# Flags that every target shares. A precompiled header only serves targets with
# the flags that it was built with, so they are set here and not per target.

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
set(CMAKE_ARCHIVE_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib")
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib")

add_compile_options(-Wall -Wextra -Wno-unused-parameter
  -Wno-missing-field-initializers -fno-exceptions -fvisibility-inlines-hidden)
if(SLUICE_ENABLE_WERROR)
  add_compile_options(-Werror)
endif()
if(SLUICE_ENABLE_ASSERTIONS)
  add_compile_options(-UNDEBUG)
endif()
if(SLUICE_ENABLE_SANITIZERS)
  set(ignored "${CMAKE_CURRENT_LIST_DIR}/SanitizerIgnoreList.txt")
  add_compile_options(-fsanitize=address,undefined -fno-sanitize=vptr,function
    -fno-sanitize-recover=all -fno-omit-frame-pointer
    -fsanitize-address-outline-instrumentation
    "-fsanitize-ignorelist=${ignored}" "-fsanitize-coverage-ignorelist=${ignored}"
    -fsanitize-coverage=inline-8bit-counters,pc-table)
  add_link_options(-fsanitize=address,undefined)
endif()

include_directories("${PROJECT_SOURCE_DIR}")
# Generated code counts as a system header: its warnings are not ours to mend.
include_directories(SYSTEM "${PROJECT_BINARY_DIR}" ${MLIR_INCLUDE_DIRS}
  ${LLVM_INCLUDE_DIRS})

find_program(SLUICE_CCACHE ccache)
if(SLUICE_CCACHE AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
  # ccache declines files that use a precompiled header without these settings.
  set(CMAKE_CXX_COMPILER_LAUNCHER env CCACHE_DEPEND=1
    CCACHE_SLOPPINESS=pch_defines,time_macros,include_file_mtime,include_file_ctime
    "${SLUICE_CCACHE}")
endif()
if(CMAKE_CXX_COMPILER_ID MATCHES Clang)
  add_compile_options("SHELL:-Xclang -fno-pch-timestamp")
endif()
