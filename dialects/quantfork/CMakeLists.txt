sluice_generate(SluiceQuantforkIncGen QuantforkOps.td
  QuantforkDialect.h.inc=-gen-dialect-decls
  QuantforkDialect.cpp.inc=-gen-dialect-defs
  QuantforkOps.h.inc=-gen-op-decls
  QuantforkOps.cpp.inc=-gen-op-defs)

sluice_library(SluiceQuantforkDialect
  QuantforkOps.cpp
  DEPENDS SluiceQuantforkIncGen
  LINK_LIBS SluiceInterfaces)
