add_subdirectory(driver)
add_subdirectory(interpreter)
add_subdirectory(neutral)
add_subdirectory(tf_standard)
add_subdirectory(tf_to_tfl)

sluice_library(SluiceRegistration
  Registration.cpp
  PCH SluiceTFGraphPch
  LINK_LIBS
  SluiceDeviceEvaluation
  SluiceDeviceXlaTransforms
  SluiceExecutorEvaluation
  SluiceExecutorTransforms
  SluiceInterpreter
  SluiceMlProgramTransforms
  SluiceNeutralPasses
  SluicePatterns
  SluiceSavedModelTransforms
  SluiceTFCleanupTransforms
  SluiceTFControlFlowTransforms
  SluiceTFDialect
  SluiceTFLStructureTransforms
  SluiceTFLowering
  SluiceTFOptimization
  SluiceTFShapeInference
  SluiceTFStandardPipeline
  SluiceTFToTFL)
