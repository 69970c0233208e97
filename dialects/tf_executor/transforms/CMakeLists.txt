add_subdirectory(islands)

sluice_generate(SluiceExecutorPassesIncGen Passes.td
  Passes.h.inc=-gen-pass-decls,-name=Executor)

sluice_library(SluiceExecutorTransforms
  FunctionalConversion.cpp
  FunctionalizeControlFlow.cpp
  GraphPruning.cpp
  GraphWalks.cpp
  IslandCoarsening.cpp
  functionalize/BranchAnalysis.cpp
  functionalize/Conditionals.cpp
  functionalize/GraphEditor.cpp
  functionalize/Loops.cpp
  PCH SluiceTFGraphPch
  DEPENDS
  SluiceExecutorPassesIncGen
  LINK_LIBS
  SluiceExecutorDialect
  SluiceTFDialect)
