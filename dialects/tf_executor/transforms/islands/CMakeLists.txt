sluice_generate(SluiceIslandTransformsGen Passes.td
  Passes.h.inc=-gen-pass-decls,-name=Island)

sluice_library(SluiceIslandTransforms
  BreakUpIslands.cpp
  ExportForm.cpp
  Islands.cpp
  PCH SluiceTFGraphPch
  DEPENDS
  SluiceIslandTransformsGen
  LINK_LIBS
  SluiceTFAnalysis)
