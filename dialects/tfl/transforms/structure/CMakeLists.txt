sluice_generate(SluiceTFLStructurePassesIncGen Passes.td
  Passes.h.inc=-gen-pass-decls,-name=Structure)

sluice_library(SluiceTFLStructureTransforms
  ArithmeticCount.cpp
  Outline.cpp
  PinOpsWithSideEffects.cpp
  RuntimeVerify.cpp
  SplitMergedOperands.cpp
  TrimFunctions.cpp
  PCH SluiceTFLPch
  DEPENDS SluiceTFLStructurePassesIncGen
  LINK_LIBS
  SluiceSymbols
  SluiceTFLDialect)
