sluice_generate(SluiceStablehloOpsGen StablehloAttrs.td
  StablehloDialect.h.inc=-gen-dialect-decls
  StablehloDialect.cpp.inc=-gen-dialect-defs
  StablehloEnums.h.inc=-gen-enum-decls
  StablehloEnums.cpp.inc=-gen-enum-defs
  StablehloAttrs.h.inc=-gen-attrdef-decls
  StablehloAttrs.cpp.inc=-gen-attrdef-defs
  StablehloTypes.h.inc=-gen-typedef-decls
  StablehloTypes.cpp.inc=-gen-typedef-defs)
sluice_op_shards(SluiceStablehloOpsGen StablehloOps.td 2 StablehloOpsShard.inc
  shards)
sluice_precompiled_header(SluiceStablehloPch
  dialects/stablehlo/ir/StablehloOps.h
  DEPENDS SluiceStablehloOpsGen)

sluice_library(SluiceStablehloDialect
  ${shards}
  Attributes.cpp
  ConvolutionSyntax.cpp
  Geometry.cpp
  OpSyntax.cpp
  StablehloDialect.cpp
  Syntax.cpp
  rules/Communication.cpp
  rules/ControlFlow.cpp
  rules/Elementwise.cpp
  rules/Indexing.cpp
  rules/Movement.cpp
  rules/Numerics.cpp
  rules/Reductions.cpp
  rules/Rules.cpp
  PCH SluiceStablehloPch
  DEPENDS SluiceStablehloOpsGen
  LINK_LIBS
  SluiceInterfaces)
