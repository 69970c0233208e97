sluice_generate(SluiceTFToTFLPassesIncGen Passes.td
  Passes.h.inc=-gen-pass-decls,-name=TFToTFL)
sluice_precompiled_header(SluiceTFToTFLPch
  dialects/tf/ir/TFOps.h
  dialects/tfl/ir/TFLOps.h
  DEPENDS SluiceTFLOpsGen SluiceTFOpsGen SluiceTFTypesGen)

sluice_library(SluiceTFToTFL
  ConstantLists.cpp
  ControlFlow.cpp
  CustomOps.cpp
  DilatedConv.cpp
  LegalizeCompound.cpp
  LegalizeDirect.cpp
  LegalizeLayers.cpp
  LegalizeTF.cpp
  LowerTensorLists.cpp
  Pipeline.cpp
  PrepareTF.cpp
  Quantization.cpp
  Resources.cpp
  Rewrites.cpp
  StridedSlices.cpp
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
