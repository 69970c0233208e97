sluice_library(SluiceTFStandardPipeline
  GraphExportPipeline.cpp
  Flattening.cpp
  StandardPipeline.cpp
  PCH SluiceTFGraphPch
  LINK_LIBS
  SluiceNeutralPasses
  SluiceDeviceReplication
  SluiceExecutorTransforms
  SluiceSavedModelTransforms
  SluiceTFCleanupTransforms
  SluiceTFControlFlowTransforms
  SluiceTFOptimization
  SluiceTFResourceTransforms
  SluiceTFShapeInference)
