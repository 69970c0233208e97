# What other projects use: the targets Sluice::Headers and Sluice::Sluice, the
# installed package and the .deb. docs/downstream.md describes them.

include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

get_property(libraries GLOBAL PROPERTY SLUICE_LIBRARIES)
get_property(tools GLOBAL PROPERTY SLUICE_TOOLS)
set(include_dir "${CMAKE_INSTALL_INCLUDEDIR}/sluice")
set(package_dir "${CMAKE_INSTALL_LIBDIR}/cmake/sluice")

add_library(SluiceHeaders INTERFACE)
target_include_directories(SluiceHeaders SYSTEM INTERFACE
  "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>"
  "$<BUILD_INTERFACE:${PROJECT_BINARY_DIR}>"
  "$<INSTALL_INTERFACE:${include_dir}>"
  ${MLIR_INCLUDE_DIRS} ${LLVM_INCLUDE_DIRS})
target_compile_features(SluiceHeaders INTERFACE cxx_std_20)
# Each library generates its own headers.
add_dependencies(SluiceHeaders ${libraries})
add_library(SluiceAll INTERFACE)
target_link_libraries(SluiceAll INTERFACE SluiceHeaders ${libraries})

set_target_properties(SluiceHeaders PROPERTIES EXPORT_NAME Headers)
set_target_properties(SluiceAll PROPERTIES EXPORT_NAME Sluice)
add_library(Sluice::Headers ALIAS SluiceHeaders)
add_library(Sluice::Sluice ALIAS SluiceAll)
set(SLUICE_INCLUDE_DIR "${PROJECT_SOURCE_DIR}" CACHE INTERNAL
  "The root of Sluice's .td and .pdll includes")

set_target_properties(${tools} PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
install(TARGETS SluiceHeaders SluiceAll ${libraries} ${tools} EXPORT Sluice
  ARCHIVE DESTINATION "${CMAKE_INSTALL_LIBDIR}/sluice")
install(EXPORT Sluice NAMESPACE Sluice:: FILE SluiceTargets.cmake
  DESTINATION "${package_dir}")
foreach(root IN ITEMS "${PROJECT_SOURCE_DIR}" "${PROJECT_BINARY_DIR}")
  install(DIRECTORY "${root}/dialects" "${root}/passes" "${root}/utils"
    DESTINATION "${include_dir}"
    FILES_MATCHING REGEX "\\.(h|h\\.inc|td|pdll)$"
    PATTERN CMakeFiles EXCLUDE
    PATTERN scripts EXCLUDE
    PATTERN Paths.h.inc EXCLUDE)
endforeach()
install(FILES README.md TYPE DOC)
install(DIRECTORY docs examples TYPE DOC)

configure_package_config_file(cmake/SluiceConfig.cmake.in
  package/SluiceConfig.cmake
  INSTALL_DESTINATION "${package_dir}" PATH_VARS include_dir)
write_basic_package_version_file(package/SluiceConfigVersion.cmake
  COMPATIBILITY SameMinorVersion)
install(DIRECTORY "${PROJECT_BINARY_DIR}/package/" DESTINATION "${package_dir}")

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR DEB)
  set(CPACK_PACKAGE_CONTACT "The Sluice project")
  set(CPACK_STRIP_FILES ON)
  set(CPACK_DEBIAN_COMPRESSION_TYPE zstd)
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  # Besides the libraries that the tools link: oneDNN, which is loaded on first
  # use, mlir-pdll and MLIR's .td files for --apply-pdll, and what a program
  # that links Sluice needs.
  set(depends libdnnl-dev libflatbuffers-dev libisal-dev libleveldb-dev
    libmlir-22-dev libprotobuf-dev llvm-22-dev mlir-22-tools)
  list(JOIN depends ", " CPACK_DEBIAN_PACKAGE_DEPENDS)
  include(CPack)
endif()
