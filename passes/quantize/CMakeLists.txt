sluice_generate(SluiceQuantizePipelineGen Passes.td
  Passes.h.inc=-gen-pass-decls,-name=Calibration)

sluice_library(SluiceQuantizePipeline
  Calibration.cpp
  Calibrators.cpp
  Pipeline.cpp
  Samples.cpp
  PCH SluiceTFLPch
  DEPENDS
  SluiceQuantizePipelineGen
  LINK_LIBS
  SluiceInterpreter
  SluiceSavedModelTransforms
  SluiceTFLQuantization)
