sluice_generate(SluiceNeutralPassesIncGen Passes.td
  Passes.h.inc=-gen-pass-decls,-name=Neutral)

sluice_library(SluiceNeutralPasses
  GroupByDialect.cpp
  InlineCalls.cpp
  OrderByDialect.cpp
  RemoveUnusedArguments.cpp
  PCH SluiceTFGraphPch
  DEPENDS
  SluiceNeutralPassesIncGen
  LINK_LIBS
  SluiceSavedModelDialect
  SluiceTFAnalysis
  SluiceTFSignatures)
