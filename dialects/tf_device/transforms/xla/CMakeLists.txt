sluice_generate(SluiceDeviceXlaPassesIncGen Passes.td
  Passes.h.inc=-gen-pass-decls,-name=Xla)

sluice_library(SluiceDeviceXlaTransforms
  XlaRewrite.cpp
  PCH SluiceTFGraphPch
  DEPENDS
  SluiceDeviceXlaPassesIncGen
  LINK_LIBS
  SluiceDeviceDialect
  SluiceSymbols)
