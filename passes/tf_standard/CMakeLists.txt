sluice_library(SluiceTFStandardPipeline
  GraphExportPipeline.cpp
  StandardPipeline.cpp
  PCH SluiceTFGraphPch
  LINK_LIBS
  SluiceDeviceReplication
  SluiceExecutorTransforms
  SluiceTFControlFlowTransforms
  SluiceTFOptimization
  SluiceTFShapeInference)
