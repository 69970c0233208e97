sluice_generate(SluiceDevicePlacementGen Passes.td
  Passes.h.inc=-gen-pass-decls,-name=Placement)

sluice_library(SluiceDevicePlacement
  ClusterFormation.cpp
  Clusters.cpp
  ConstantSinking.cpp
  DeviceAttributes.cpp
  InputOutputAliases.cpp
  LaunchFuncToCall.cpp
  Outlining.cpp
  XlaClusters.cpp
  PCH SluiceTFGraphPch
  DEPENDS
  SluiceDevicePlacementGen
  LINK_LIBS
  SluiceIslandTransforms
  SluiceSymbols
  SluiceTFAnalysis)
