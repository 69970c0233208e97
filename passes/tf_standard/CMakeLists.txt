sluice_library(SluiceTFStandardPipeline
  GraphExportPipeline.cpp
  Flattening.cpp
  StandardPipeline.cpp
  PCH SluiceTFGraphPch
  LINK_LIBS
  SluiceDeviceReplication
  SluiceExecutorTransforms
  SluiceSavedModelTransforms
  SluiceTFCleanupTransforms
  SluiceTFControlFlowTransforms
  SluiceTFOptimization
  SluiceTFShapeInference)
