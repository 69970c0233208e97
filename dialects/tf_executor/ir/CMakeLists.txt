sluice_generate(SluiceExecutorIncGen ExecutorOps.td
  ExecutorDialect.h.inc=-gen-dialect-decls
  ExecutorDialect.cpp.inc=-gen-dialect-defs
  ExecutorTypes.h.inc=-gen-typedef-decls
  ExecutorTypes.cpp.inc=-gen-typedef-defs
  ExecutorOps.h.inc=-gen-op-decls
  ExecutorOps.cpp.inc=-gen-op-defs)

sluice_library(SluiceExecutorDialect
  ExecutorCanonicalize.cpp
  ExecutorDialect.cpp
  ExecutorOps.cpp
  ExecutorSyntax.cpp
  DEPENDS
  SluiceExecutorIncGen
  LINK_LIBS
  SluicePatterns
  SluiceTFTypes)
