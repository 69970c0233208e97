sluice_tool(sluice-run
  sluice-run.cpp
  LINK_LIBS
  SluiceDriver
  SluiceRegistration)
