sluice_tool(sluice-lsp-server
  sluice-lsp-server.cpp
  LINK_LIBS
  SluiceRegistration)
