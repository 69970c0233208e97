sluice_generate(SluiceTFLOpsGen TFLBase.td
  TFLDialect.h.inc=-gen-dialect-decls
  TFLDialect.cpp.inc=-gen-dialect-defs
  TFLEnums.h.inc=-gen-enum-decls
  TFLEnums.cpp.inc=-gen-enum-defs
  TFLAttrs.h.inc=-gen-attrdef-decls
  TFLAttrs.cpp.inc=-gen-attrdef-defs
  TFLTypes.h.inc=-gen-typedef-decls
  TFLTypes.cpp.inc=-gen-typedef-defs)
sluice_generate(SluiceTFLOpsGen TFLOpInterfaces.td
  TFLInterfaces.h.inc=-gen-op-interface-decls
  TFLInterfaces.cpp.inc=-gen-op-interface-defs)
sluice_op_shards(SluiceTFLOpsGen TFLOps.td 3 TFLOpsShard.inc shards)
sluice_precompiled_header(SluiceTFLPch dialects/tfl/ir/TFLOps.h
  DEPENDS SluiceTFLOpsGen SluiceTFTypesGen)

sluice_library(SluiceTFLDialect
  ${shards}
  Broadcasts.cpp
  Builders.cpp
  Canonicalization.cpp
  Emitter.cpp
  FixedPoint.cpp
  Folders.cpp
  Formulas.cpp
  Geometry.cpp
  OpSpec.cpp
  Quantized.cpp
  RuntimeChecks.cpp
  ShapeRules.cpp
  Syntax.cpp
  TFLDialect.cpp
  Verifiers.cpp
  PCH SluiceTFLPch
  DEPENDS SluiceTFLOpsGen
  LINK_LIBS
  SluiceInterfaces
  SluicePatterns
  SluiceQuantforkDialect
  SluiceTFTypes)
