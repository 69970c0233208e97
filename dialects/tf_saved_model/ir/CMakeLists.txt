sluice_generate(SluiceSavedModelIncGen SavedModelOps.td
  SavedModelDialect.h.inc=-gen-dialect-decls
  SavedModelDialect.cpp.inc=-gen-dialect-defs
  SavedModelOps.h.inc=-gen-op-decls
  SavedModelOps.cpp.inc=-gen-op-defs)

sluice_library(SluiceSavedModelDialect
  SavedModelAttributes.cpp
  SavedModelOps.cpp
  PCH SluiceTFPch
  DEPENDS
  SluiceSavedModelIncGen
  LINK_LIBS
  SluicePatterns
  SluiceSymbols
  SluiceTFDialect)
