sluice_generate(SluiceTFControlFlowTransformsGen Passes.td
  Passes.h.inc=-gen-pass-decls,-name=ControlFlow)

sluice_library(SluiceTFControlFlowTransforms
  DropWhileShapeInvariant.cpp
  FunctionalToCFG.cpp
  FunctionalToRegions.cpp
  GuaranteeAllFuncsOneUse.cpp
  HoistLoopInvariant.cpp
  RegionsToFunctional.cpp
  RegionsToSCF.cpp
  RemoveUnusedWhileResults.cpp
  PCH SluiceTFGraphPch
  DEPENDS
  SluiceTFControlFlowTransformsGen
  LINK_LIBS
  SluiceDeviceDialect
  SluiceSymbols
  SluiceTFDialect)
