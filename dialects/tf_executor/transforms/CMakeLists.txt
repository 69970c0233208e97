sluice_generate(SluiceExecutorPassesIncGen Passes.td
  Passes.h.inc=-gen-pass-decls,-name=Executor)

sluice_library(SluiceExecutorTransforms
  FunctionalConversion.cpp
  GraphPruning.cpp
  IslandCoarsening.cpp
  PCH SluiceTFGraphPch
  DEPENDS
  SluiceExecutorPassesIncGen
  LINK_LIBS
  SluiceExecutorDialect)
