sluice_tool(sluice-reduce
  sluice-reduce.cpp
  LINK_LIBS
  SluiceReducer
  SluiceRegistration)
