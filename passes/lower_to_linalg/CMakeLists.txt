sluice_generate(SluiceLowerToLinalgPassesIncGen Passes.td
  Passes.h.inc=-gen-pass-decls,-name=LowerToLinalg)

sluice_library(SluiceLowerToLinalg
  LowerToLinalg.cpp
  PCH SluiceStablehloToLinalgPch
  DEPENDS SluiceLowerToLinalgPassesIncGen
  LINK_LIBS
  SluiceStablehloToLinalg
  SluiceTFLToTosa
  SluiceTFToStablehlo)
