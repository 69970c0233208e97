sluice_generate(SluiceTFLTargetsGen Passes.td
  Passes.h.inc=-gen-pass-decls,-name=Target)

sluice_library(SluiceTFLTargets
  Alternatives.cpp
  Costs.cpp
  Rewrites.cpp
  Subgraphs.cpp
  Target.cpp
  PCH SluiceTFLPch
  DEPENDS
  SluiceTFLTargetsGen
  LINK_LIBS
  SluicePatterns
  SluiceTFLStructureTransforms)
