sluice_generate(SluiceTFAnalysisGen Passes.td
  Passes.h.inc=-gen-pass-decls,-name=Analysis)

sluice_library(SluiceTFAnalysis
  AccessHistory.cpp
  CalleeSummaries.cpp
  PrintAnalyses.cpp
  ResourceAliasAnalysis.cpp
  SideEffectAnalysis.cpp
  PCH SluiceTFGraphPch
  DEPENDS
  SluiceTFAnalysisGen
  LINK_LIBS
  SluiceDeviceDialect
  SluiceExecutorDialect
  SluiceTFDialect)
