sluice_generate(SluiceTFLToTosaPassesIncGen Passes.td
  Passes.h.inc=-gen-pass-decls,-name=TFLToTosa)
sluice_precompiled_header(SluiceTFLToTosaPch
  dialects/tfl/ir/TFLOps.h
  mlir/Dialect/Tosa/IR/TosaOps.h
  DEPENDS SluiceTFLOpsGen SluiceTFTypesGen)

sluice_library(SluiceTFLToTosa
  Carriers.cpp
  ControlFlow.cpp
  Converter.cpp
  DecomposeHybridQuantization.cpp
  Elementwise.cpp
  Indexing.cpp
  Layers.cpp
  Layout.cpp
  LegalizeToTosa.cpp
  Normalization.cpp
  Pipeline.cpp
  Quantized.cpp
  QuantizedSoftmax.cpp
  Reductions.cpp
  Resize.cpp
  Rules.cpp
  Source.cpp
  TosaBuilder.cpp
  TosaBuilderMovement.cpp
  Variables.cpp
  PCH SluiceTFLToTosaPch
  DEPENDS SluiceTFLToTosaPassesIncGen
  LINK_LIBS
  SluiceNeutralPasses
  SluiceTFLDialect)
