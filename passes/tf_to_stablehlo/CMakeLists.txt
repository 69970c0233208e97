sluice_generate(SluiceTFToStablehloGen Passes.td
  Passes.h.inc=-gen-pass-decls,-name=TFToStablehlo)
sluice_precompiled_header(SluiceTFToStablehloPch
  dialects/tf/ir/TFOps.h
  dialects/stablehlo/ir/StablehloOps.h
  DEPENDS SluiceStablehloOpsGen SluiceTFOpsGen SluiceTFTypesGen)

sluice_library(SluiceTFToStablehlo
  ControlFlow.cpp
  Diagonals.cpp
  Elementwise.cpp
  Functions.cpp
  Indexing.cpp
  LegalizeTF.cpp
  Lowerings.cpp
  Movement.cpp
  Pipelines.cpp
  PrepareForXla.cpp
  PrintLowerings.cpp
  Reductions.cpp
  Selections.cpp
  VerifyLegalization.cpp
  Windows.cpp
  PCH SluiceTFToStablehloPch
  DEPENDS
  SluiceTFToStablehloGen
  LINK_LIBS
  SluiceMlProgramTransforms
  SluiceStablehloTransforms
  SluiceTFLToTosa
  SluiceTFToTFL)
