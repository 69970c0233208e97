sluice_generate(SluiceStablehloToLinalgGen Passes.td
  Passes.h.inc=-gen-pass-decls,-name=StablehloToLinalg)
sluice_precompiled_header(SluiceStablehloToLinalgPch
  dialects/stablehlo/ir/StablehloOps.h
  mlir/Dialect/Linalg/IR/Linalg.h
  mlir/Dialect/SCF/IR/SCF.h
  DEPENDS SluiceStablehloOpsGen)

sluice_library(SluiceStablehloToLinalg
  Elementwise.cpp
  LegalizeToLinalg.cpp
  LinalgBuilder.cpp
  Loops.cpp
  Movement.cpp
  Reductions.cpp
  PCH SluiceStablehloToLinalgPch
  DEPENDS
  SluiceStablehloToLinalgGen
  LINK_LIBS
  SluiceStablehloTransforms)
