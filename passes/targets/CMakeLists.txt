sluice_library(SluiceTargetPipeline
  TargetPipeline.cpp
  LINK_LIBS
  SluiceNeutralPasses
  SluiceTFLTargets)
