sluice_library(SluiceHandleFlow
  HandleFlow.cpp
  PCH SluiceTFGraphPch
  LINK_LIBS
  SluiceDeviceDialect
  SluiceExecutorDialect
  SluiceSavedModelDialect)
