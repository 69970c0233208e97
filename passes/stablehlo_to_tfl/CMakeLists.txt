sluice_generate(SluiceStablehloToTFLPassesIncGen Passes.td
  Passes.h.inc=-gen-pass-decls,-name=StablehloToTFL)
sluice_precompiled_header(SluiceStablehloToTFLPch
  dialects/stablehlo/ir/StablehloOps.h
  dialects/tfl/ir/TFLOps.h
  DEPENDS SluiceStablehloOpsGen SluiceTFLOpsGen SluiceTFTypesGen)

sluice_library(SluiceStablehloToTFL
  Composites.cpp
  ControlFlow.cpp
  Elementwise.cpp
  Indexing.cpp
  Layers.cpp
  Movement.cpp
  Passes.cpp
  Reductions.cpp
  Support.cpp
  PCH SluiceStablehloToTFLPch
  DEPENDS SluiceStablehloToTFLPassesIncGen
  LINK_LIBS
  SluiceNeutralPasses
  SluiceStablehloEvaluation
  SluiceTFToTFL)
