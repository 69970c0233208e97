sluice_generate(SluiceTFLTargetsGen Passes.td
  Passes.h.inc=-gen-pass-decls,-name=Target)

sluice_library(SluiceTFLTargets
  Alternatives.cpp
  AnnotateTargets.cpp
  Costs.cpp
  FoldConstants.cpp
  RaiseSubgraphs.cpp
  Rewrites.cpp
  Target.cpp
  PCH SluiceTFLPch
  DEPENDS
  SluiceTFLTargetsGen
  LINK_LIBS
  SluicePatterns
  SluiceTFLStructureTransforms)
