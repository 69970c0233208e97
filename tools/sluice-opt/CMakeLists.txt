sluice_tool(sluice-opt
  sluice-opt.cpp
  LINK_LIBS
  SluiceDriver
  SluiceRegistration)

# A plugin finds Sluice's ops and functions in the tool that loads it.
set_target_properties(sluice-opt PROPERTIES ENABLE_EXPORTS ON)
