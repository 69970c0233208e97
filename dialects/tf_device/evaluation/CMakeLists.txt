sluice_library(SluiceDeviceEvaluation
  Evaluators.cpp
  PCH SluiceTFGraphPch
  LINK_LIBS
  SluiceDeviceDialect
  SluiceInterfaces)
