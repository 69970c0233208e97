# The functions that declare Sluice's libraries, tools and generated files.

# The databases that tblgen-lsp-server and mlir-pdll-lsp-server read.
file(WRITE "${PROJECT_BINARY_DIR}/tablegen_compile_commands.yml" "")
file(WRITE "${PROJECT_BINARY_DIR}/pdll_compile_commands.yml" "")

# sluice_generate(<target> <source> <output>=<flags>...)
#
# Runs mlir-tblgen on a .td file, or mlir-pdll on a .pdll file, once per output.
# <flags> are separated by commas. An output is included by its folder's path:
# "dialects/tf/ir/TFOps.h.inc". Calls that name the same <target> add to it.
function(sluice_generate target source)
  cmake_path(ABSOLUTE_PATH source)
  if(source MATCHES "\\.pdll$")
    set(generator ${MLIR_PDLL_TABLEGEN_EXE})
    set(language pdll)
  else()
    set(generator ${MLIR_TABLEGEN_EXE})
    set(language tablegen)
  endif()
  set(folders "${PROJECT_SOURCE_DIR}" ${MLIR_INCLUDE_DIRS})
  list(TRANSFORM folders PREPEND -I OUTPUT_VARIABLE includes)
  file(APPEND "${PROJECT_BINARY_DIR}/${language}_compile_commands.yml"
    "--- !FileInfo:\n  filepath: \"${source}\"\n  includes: \"${folders}\"\n")
  if(NOT TARGET ${target})
    add_custom_target(${target})
  endif()
  foreach(rule IN LISTS ARGN)
    string(REGEX MATCH "^([^=]+)=(.*)$" rule "${rule}")
    set(output "${CMAKE_CURRENT_BINARY_DIR}/${CMAKE_MATCH_1}")
    string(REPLACE "," ";" flags "${CMAKE_MATCH_2}")
    cmake_path(GET output PARENT_PATH folder)
    file(MAKE_DIRECTORY "${folder}")
    add_custom_command(OUTPUT "${output}"
      COMMAND ${generator} ${flags} ${includes}
        "${source}" --write-if-changed -o "${output}" -d "${output}.d"
      DEPENDS "${source}"
      DEPFILE "${output}.d"
      VERBATIM)
    target_sources(${target} PRIVATE "${output}")
  endforeach()
endfunction()

# sluice_op_shards(<target> <source> <count> <stub> <variable>)
#
# Splits the op definitions of <source> over <count> translation units, so that
# they compile in parallel, and lists those in <variable>. Each one is the file
# <stub> with GET_OP_DEFS_<i> defined.
function(sluice_op_shards target source count stub variable)
  cmake_path(GET source STEM name)
  sluice_generate(${target} ${source}
    ${name}.h.inc=-gen-op-decls,-op-shard-count=${count}
    ${name}.cpp.inc=-gen-op-defs,-op-shard-count=${count})
  math(EXPR last "${count} - 1")
  foreach(index RANGE ${last})
    set(shard "${CMAKE_CURRENT_BINARY_DIR}/${name}.${index}.cpp")
    file(CONFIGURE OUTPUT "${shard}" CONTENT
      "#define GET_OP_DEFS_${index}\n#include \"${CMAKE_CURRENT_SOURCE_DIR}/${stub}\"\n")
    list(APPEND shards "${shard}")
  endforeach()
  set(${variable} ${shards} PARENT_SCOPE)
endfunction()

# sluice_precompiled_header(<name> <header>... [DEPENDS <target>...])
#
# Declares a precompiled header that libraries select with `PCH <name>`.
function(sluice_precompiled_header name)
  cmake_parse_arguments(PARSE_ARGV 1 ARG "" "" DEPENDS)
  set(source "${CMAKE_CURRENT_BINARY_DIR}/${name}.cpp")
  file(CONFIGURE OUTPUT "${source}" CONTENT "")
  add_library(${name} OBJECT "${source}")
  set(headers "${Sluice_SOURCE_DIR}/cmake/MLIRHeaders.h")
  foreach(header IN LISTS ARG_UNPARSED_ARGUMENTS)
    list(APPEND headers "\"${header}\"")
  endforeach()
  target_precompile_headers(${name} PRIVATE ${headers})
  if(ARG_DEPENDS)
    add_dependencies(${name} ${ARG_DEPENDS})
  endif()
endfunction()

# Applies the arguments that libraries, tools and unit tests have in common.
function(sluice_configure_target target)
  cmake_parse_arguments(PARSE_ARGV 1 ARG "" PCH "DEPENDS;LINK_LIBS")
  target_sources(${target} PRIVATE ${ARG_UNPARSED_ARGUMENTS})
  # libMLIR.so links in a fraction of the time that its static libraries take,
  # and the two must never be mixed.
  target_link_libraries(${target} PUBLIC ${ARG_LINK_LIBS} MLIR LLVM)
  if(ARG_DEPENDS)
    add_dependencies(${target} ${ARG_DEPENDS})
  endif()
  if(NOT ARG_PCH)
    set(ARG_PCH SluicePch)
  endif()
  if(NOT ARG_PCH STREQUAL "NONE")
    target_precompile_headers(${target} REUSE_FROM ${ARG_PCH})
  endif()
endfunction()

# sluice_library(<name> <source>... [PCH <name>|NONE] [DEPENDS <target>...]
#                [LINK_LIBS <library>...])
function(sluice_library name)
  add_library(${name} STATIC)
  set_property(GLOBAL APPEND PROPERTY SLUICE_LIBRARIES ${name})
  sluice_configure_target(${name} ${ARGN})
endfunction()

# sluice_proto_library(<name> <source> [LINK_LIBS <library>...])
#
# Compiles a .proto file. Its header is included, and the file is imported, by
# its path from the root. The target <name>Gen only generates the header.
function(sluice_proto_library name source)
  cmake_path(GET source STEM stem)
  set(output "${CMAKE_CURRENT_BINARY_DIR}/${stem}.pb")
  add_custom_command(OUTPUT "${output}.cc" "${output}.h"
    COMMAND protobuf::protoc "-I${PROJECT_SOURCE_DIR}" "-I${Protobuf_INCLUDE_DIR}"
      "--cpp_out=${PROJECT_BINARY_DIR}" "${CMAKE_CURRENT_SOURCE_DIR}/${source}"
    DEPENDS ${source}
    VERBATIM)
  add_custom_target(${name}Gen DEPENDS "${output}.h")
  sluice_library(${name} "${output}.cc" PCH NONE DEPENDS ${name}Gen ${ARGN})
  # Only the link: a compile flag of the package would not match the
  # precompiled headers.
  target_link_libraries(${name} PUBLIC ${Protobuf_LIBRARY})
  target_compile_options(${name} PRIVATE -w)
endfunction()

# sluice_tool(<name> <source>... [the arguments of sluice_library])
function(sluice_tool name)
  add_executable(${name})
  sluice_configure_target(${name} ${ARGN})
  if(NOT SLUICE_ENABLE_SANITIZERS)
    target_link_libraries(${name} PRIVATE SluiceAllocator "${SLUICE_MIMALLOC_LIBRARY}")
  endif()
  set_property(GLOBAL APPEND PROPERTY SLUICE_TOOLS ${name})
  add_executable(Sluice::${name} ALIAS ${name})
endfunction()

sluice_precompiled_header(SluicePch)
