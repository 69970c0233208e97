sluice_generate(SluiceMlProgramPassesIncGen Passes.td
  Passes.h.inc=-gen-pass-decls,-name=MlProgramLowering)

sluice_library(SluiceMlProgramTransforms
  LowerToMlProgram.cpp
  PCH SluiceTFGraphPch
  DEPENDS
  SluiceMlProgramPassesIncGen
  LINK_LIBS
  SluiceSavedModelTransforms)
