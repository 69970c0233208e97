sluice_generate(SluiceTFLOptimizePassesIncGen Passes.td
  Passes.h.inc=-gen-pass-decls,-name=Optimizing)

sluice_library(SluiceTFLOptimizeTransforms
  BatchMatMul.cpp
  FitKernels.cpp
  FitSlices.cpp
  FullyConnected.cpp
  Fusion.cpp
  Idioms.cpp
  Layout.cpp
  Optimize.cpp
  OptimizeOpOrder.cpp
  Products.cpp
  PushTransposeThroughEwise.cpp
  Simplification.cpp
  PCH SluiceTFLPch
  DEPENDS SluiceTFLOptimizePassesIncGen
  LINK_LIBS
  SluiceBlobReclaimer
  SluiceTFLDialect)
