sluice_generate(SluiceTFResourceTransformsGen Passes.td
  Passes.h.inc=-gen-pass-decls,-name=Resource)
sluice_generate(SluiceTFResourceTransformsGen Decomposition.td
  Decomposition.inc=-gen-rewriters)

sluice_library(SluiceTFResourceTransforms
  BlockVariables.cpp
  Bodies.cpp
  Decomposition.cpp
  DeviceInference.cpp
  HandleForwarding.cpp
  Lifting.cpp
  MergeReads.cpp
  Promotion.cpp
  ReadonlyReferences.cpp
  PCH SluiceTFGraphPch
  DEPENDS
  SluiceTFResourceTransformsGen
  LINK_LIBS
  SluiceSymbols
  SluiceTFAnalysis
  SluiceTFSignatures)
