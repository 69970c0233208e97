sluice_generate(SluiceTFCleanupPassesIncGen Passes.td
  Passes.h.inc=-gen-pass-decls,-name=Cleanup)

sluice_library(SluiceTFCleanupTransforms
  DeviceIndexSelector.cpp
  LocalizeVarHandles.cpp
  NameAnonymousIterators.cpp
  Noinline.cpp
  StripTfAttributes.cpp
  PCH SluiceTFGraphPch
  DEPENDS
  SluiceTFCleanupPassesIncGen
  LINK_LIBS
  SluiceHandleFlow
  SluiceTFSignatures)
