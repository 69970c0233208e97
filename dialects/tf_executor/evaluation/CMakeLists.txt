sluice_library(SluiceExecutorEvaluation
  Evaluators.cpp
  PCH SluiceTFGraphPch
  LINK_LIBS
  SluiceExecutorDialect
  SluiceInterfaces)
