sluice_generate(SluiceTFToStablehloGen Passes.td
  Passes.h.inc=-gen-pass-decls,-name=TFToStablehlo)
sluice_precompiled_header(SluiceTFToStablehloPch
  dialects/tf/ir/TFOps.h
  dialects/stablehlo/ir/StablehloOps.h
  DEPENDS SluiceStablehloOpsGen SluiceTFOpsGen SluiceTFTypesGen)

sluice_library(SluiceTFToStablehlo
  Activations.cpp
  ControlFlow.cpp
  Diagonals.cpp
  Elementwise.cpp
  Indexing.cpp
  LegalizeTF.cpp
  Lowerings.cpp
  Movement.cpp
  Pipelines.cpp
  PrepareForXla.cpp
  Products.cpp
  Reductions.cpp
  Selections.cpp
  Slices.cpp
  Source.cpp
  SpecialFunctions.cpp
  VerifyLegalization.cpp
  Windows.cpp
  PCH SluiceTFToStablehloPch
  DEPENDS
  SluiceTFToStablehloGen
  LINK_LIBS
  SluiceMlProgramTransforms
  SluiceStablehloTransforms
  SluiceTFToTFL)
