add_subdirectory(driver)
add_subdirectory(neutral)

sluice_library(SluiceRegistration
  Registration.cpp
  PCH SluiceTFGraphPch
  LINK_LIBS
  SluiceDeviceXlaTransforms
  SluiceExecutorTransforms
  SluiceMlProgramTransforms
  SluiceNeutralPasses
  SluicePatterns
  SluiceSavedModelTransforms
  SluiceTFCleanupTransforms
  SluiceTFDialect
  SluiceTFLStructureTransforms)
