sluice_generate(SluiceDeviceReplicationGen Passes.td
  Passes.h.inc=-gen-pass-decls,-name=Replication)

sluice_library(SluiceDeviceReplication
  Invariants.cpp
  ParameterReplication.cpp
  ToIslands.cpp
  PCH SluiceTFGraphPch
  DEPENDS
  SluiceDeviceReplicationGen
  LINK_LIBS
  SluiceDevicePlacement)
