sluice_generate(SluiceLowerToTFLPassesIncGen Passes.td
  Passes.h.inc=-gen-pass-decls,-name=LowerToTFL)

sluice_library(SluiceLowerToTFL
  LegalizeThroughStablehlo.cpp
  Pipeline.cpp
  PCH SluiceTFToTFLPch
  DEPENDS SluiceLowerToTFLPassesIncGen
  LINK_LIBS
  SluiceStablehloToTFL
  SluiceTFToStablehlo
  SluiceTFToTFL)
