sluice_generate(SluiceTFLToTosaPassesIncGen Passes.td
  Passes.h.inc=-gen-pass-decls,-name=TFLToTosa)
sluice_precompiled_header(SluiceTFLToTosaPch
  dialects/tfl/ir/TFLOps.h
  mlir/Dialect/Tosa/IR/TosaOps.h
  DEPENDS SluiceTFLOpsGen SluiceTFTypesGen)

sluice_library(SluiceTFLToTosa
  DecomposeHybridQuantization.cpp
  Elementwise.cpp
  FixedPoint.cpp
  Indexing.cpp
  Layers.cpp
  Layout.cpp
  LegalizeToTosa.cpp
  Pipeline.cpp
  Quantized.cpp
  Rules.cpp
  TosaBuilder.cpp
  PCH SluiceTFLToTosaPch
  DEPENDS SluiceTFLToTosaPassesIncGen
  LINK_LIBS
  SluiceNeutralPasses
  SluiceTFLDialect)
