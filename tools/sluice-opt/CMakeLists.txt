sluice_tool(sluice-opt
  sluice-opt.cpp
  LINK_LIBS
  SluiceDriver
  SluiceRegistration)
