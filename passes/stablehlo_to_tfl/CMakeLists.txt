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
  Conversions.cpp
  Elementwise.cpp
  Expressions.cpp
  Idioms.cpp
  Indexing.cpp
  LegalizeHlo.cpp
  Movement.cpp
  Pipeline.cpp
  Products.cpp
  PropagateNan.cpp
  Reductions.cpp
  Sort.cpp
  Tracing.cpp
  Windows.cpp
  PCH SluiceStablehloToTFLPch
  DEPENDS SluiceStablehloToTFLPassesIncGen
  LINK_LIBS
  SluiceNeutralPasses
  SluiceStablehloEvaluation
  SluiceStablehloTransforms
  SluiceTFToTFL)
