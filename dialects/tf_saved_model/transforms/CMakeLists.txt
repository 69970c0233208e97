sluice_generate(SluiceSavedModelPassesIncGen Passes.td
  Passes.h.inc=-gen-pass-decls,-name=SavedModel)

sluice_library(SluiceSavedModelTransforms
  Assets.cpp
  DedupBoundInputBinding.cpp
  EqualSignatures.cpp
  Exports.cpp
  GlobalTensors.cpp
  RemoveInitializerVariables.cpp
  VariableElimination.cpp
  PCH SluiceTFGraphPch
  DEPENDS
  SluiceSavedModelPassesIncGen
  LINK_LIBS
  SluiceHandleFlow
  SluiceTFSignatures)
