sluice_generate(SluiceTFToTFLPassesIncGen Passes.td
  Passes.h.inc=-gen-pass-decls,-name=TFToTFL)
sluice_precompiled_header(SluiceTFToTFLPch
  dialects/tf/ir/TFOps.h
  dialects/tfl/ir/TFLOps.h
  DEPENDS SluiceTFLOpsGen SluiceTFOpsGen SluiceTFTypesGen)

sluice_library(SluiceTFToTFL
  ConstantLists.cpp
  DilatedConv.cpp
  Expansions.cpp
  FakeQuant.cpp
  FinishConversion.cpp
  HashTables.cpp
  Initializers.cpp
  LegalizeCompound.cpp
  LegalizeDirect.cpp
  LegalizeLayers.cpp
  LegalizeScatters.cpp
  LegalizeTF.cpp
  LegalizeWhile.cpp
  LegalizeWindows.cpp
  ListOps.cpp
  LowerTensorLists.cpp
  OptimizeFunctionalOps.cpp
  PrepareTF.cpp
  RaiseCustomOps.cpp
  Rewrites.cpp
  Rows.cpp
  StridedSlices.cpp
  Variables.cpp
  XlaOps.cpp
  PCH SluiceTFToTFLPch
  DEPENDS SluiceTFToTFLPassesIncGen
  LINK_LIBS
  SluiceBlobReclaimer
  SluiceExecutorTransforms
  SluiceGraphDef
  SluiceSavedModelTransforms
  SluiceTFCleanupTransforms
  SluiceTFControlFlowTransforms
  SluiceTFLFlatBuffer
  SluiceTFLOptimizeTransforms
  SluiceTFLowering
  SluiceTFResourceTransforms
  SluiceTFShapeInference
  SluiceTFStandardPipeline)
