sluice_tool(sluice-translate
  sluice-translate.cpp
  LINK_LIBS
  SluiceDriver
  SluiceRegistration)
