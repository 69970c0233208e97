sluice_library(SluiceTFStandardPipeline
  StandardPipeline.cpp
  LINK_LIBS
  SluiceExecutorTransforms
  SluiceTFOptimization
  SluiceTFShapeInference)
