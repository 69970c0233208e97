sluice_generate(SluiceStablehloToTFLPassesIncGen Passes.td
  Passes.h.inc=-gen-pass-decls,-name=StablehloToTFL)
sluice_precompiled_header(SluiceStablehloToTFLPch
  dialects/stablehlo/ir/StablehloOps.h
  dialects/tfl/ir/TFLOps.h
  DEPENDS SluiceStablehloOpsGen SluiceTFLOpsGen SluiceTFTypesGen)

sluice_library(SluiceStablehloToTFL
  Bits.cpp
  Composites.cpp
  ControlFlow.cpp
  Elementwise.cpp
  Idioms.cpp
  Indexing.cpp
  Layers.cpp
  Movement.cpp
  Passes.cpp
  PropagateNan.cpp
  Reductions.cpp
  Support.cpp
  PCH SluiceStablehloToTFLPch
  DEPENDS SluiceStablehloToTFLPassesIncGen
  LINK_LIBS
  SluiceNeutralPasses
  SluiceStablehloEvaluation
  SluiceStablehloTransforms
  SluiceTFToTFL)
