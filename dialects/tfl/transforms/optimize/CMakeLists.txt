sluice_generate(SluiceTFLOptimizePassesIncGen Passes.td
  Passes.h.inc=-gen-pass-decls,-name=Optimizing)

sluice_library(SluiceTFLOptimizeTransforms
  Fusion.cpp
  Idioms.cpp
  Layout.cpp
  Optimize.cpp
  Products.cpp
  Simplification.cpp
  PCH SluiceTFLPch
  DEPENDS SluiceTFLOptimizePassesIncGen
  LINK_LIBS
  SluiceBlobReclaimer
  SluiceTFLDialect)
