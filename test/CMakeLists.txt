find_package(GTest REQUIRED)
find_program(SLUICE_LIT lit HINTS "${LLVM_TOOLS_BINARY_DIR}" REQUIRED)

# A unit test is a file *Test.cpp at the mirrored path of the code it tests.
file(GLOB_RECURSE unit_tests CONFIGURE_DEPENDS *Test.cpp)
get_property(libraries GLOBAL PROPERTY SLUICE_LIBRARIES)
add_executable(sluice-unit-tests EXCLUDE_FROM_ALL)
sluice_configure_target(sluice-unit-tests ${unit_tests} PCH NONE
  LINK_LIBS ${libraries} GTest::gtest_main)

add_subdirectory(robustness)

add_library(CrashingPlugin MODULE passes/driver/Inputs/CrashingPlugin.cpp)

configure_file(lit.site.cfg.py.in lit.site.cfg.py @ONLY)
get_property(tools GLOBAL PROPERTY SLUICE_TOOLS)
add_custom_target(check-sluice
  COMMAND sluice-unit-tests --gtest_brief=1
  COMMAND "${SLUICE_LIT}" -sv "${CMAKE_CURRENT_BINARY_DIR}"
  DEPENDS ${tools} CrashingPlugin
  USES_TERMINAL)
